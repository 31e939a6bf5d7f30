#include "pipeline/kinds/texture/sprite_gathering.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "pipeline/job/serialization.h"
#include "pipeline/kinds/texture/atlas_pages.h"
#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/sprite_note.h"
#include "pipeline/kinds/texture/texture_output.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

using formats::Image;

struct Member {
    std::string path;
    SpriteNote note;
};

/// By their numbers.
using Frames = std::map<std::uint64_t, const Member*>;

Bytes part_of(const Buffer& object, std::string_view name) {
    return Pack::open(object)->find(Kind::kIntermediate, hash_name(name))->bytes;
}

Image image_in(const Buffer& object, const SpriteNote& note) {
    Image image = formats::make_image(note.width, note.height);
    const Bytes pixels = part_of(object, kPixelsEntry);
    if (pixels.size() != image.bytes().size()) {
        throw DecodingError();
    }
    std::memcpy(image.pixels.data(), pixels.data(), pixels.size());
    return image;
}

/// One whose settings most of the others have, if there is such a one: Boyer and Moore's vote.
const Member& most_usual(const std::vector<Member>& members) {
    const Member* leader = members.data();
    int lead = 0;
    for (const Member& member : members) {
        leader = lead == 0 ? &member : leader;
        lead += member.note.settings == leader->note.settings ? 1 : -1;
    }
    return *leader;
}

TextureSettings shared_settings(const std::vector<Member>& members, Conversion& conversion) {
    const Member& usual = most_usual(members);
    for (const Member& member : members) {
        if (member.note.settings != usual.note.settings) {
            conversion.report(
                {Code::kAtlasConflict,
                 fmt::format("it shares {} with {}, but differs in {}; give them the same, or an "
                             "atlas each",
                             conversion.job().subject, usual.path,
                             first_difference(member.note.settings, usual.note.settings)),
                 member.path});
        }
    }
    return usual.note.settings;
}

void add_atlas(std::vector<Member>& members, const std::vector<Image>& images,
               Conversion& conversion) {
    const TextureSettings settings = shared_settings(members, conversion);
    AtlasPages pages =
        arrange_pages(images, page_side(settings), block_shape(settings.format).side);
    const std::string atlas = members.front().note.atlas;
    const auto page_name = [&](std::size_t page) {
        return page == 0 ? atlas : fmt::format("{}:{}", atlas, page + 1);
    };
    for (std::size_t index = 0; index < members.size(); ++index) {
        const auto [page, x, y] = pages.places[index];
        const auto to_uv = [&image = pages.images[page]](std::uint32_t right, std::uint32_t down) {
            return Vec2{static_cast<float>(right) / static_cast<float>(image.width),
                        static_cast<float>(down) / static_cast<float>(image.height)};
        };
        SpriteNote& note = members[index].note;
        note.frame.texture = TextureId(page_name(page));
        note.frame.least_uv = to_uv(x + note.padding, y + note.padding);
        note.frame.most_uv = to_uv(x + note.width - note.padding, y + note.height - note.padding);
    }
    for (std::size_t page = 0; page < pages.images.size(); ++page) {
        Levels<formats::Pixel> levels;
        levels[0] = std::move(pages.images[page]);
        add_texture(page_name(page), std::move(levels), settings, conversion);
    }
}

bool has_number(std::string_view asset) {
    return std::isdigit(static_cast<unsigned char>(without_language(asset).back())) != 0;
}

/// An image that is no frame is a sprite of one.
std::map<std::string, Frames> sort_into_sprites(const std::vector<Member>& members,
                                                Conversion& conversion) {
    const auto refuse = [&](const Member& member, const std::string& sprite, const Member& other) {
        conversion.report({Code::kNameCollision,
                           fmt::format("{} takes this image's place in \"{}\"; give each frame a "
                                       "number of its own",
                                       other.path, sprite),
                           member.path});
    };
    std::map<std::string, Frames> sprites;
    std::vector<const Member*> singles;
    for (const Member& member : members) {
        const std::string asset = asset_name(member.path);
        if (!member.note.is_frame || !has_number(asset)) {
            singles.push_back(&member);
            continue;
        }
        const NumberedName name = split_number(asset);
        if (const auto [other, is_new] = sprites[name.stem].emplace(name.number, &member);
            !is_new) {
            refuse(member, name.stem, *other->second);
        }
    }
    for (const Member* single : singles) {
        const auto [other, is_new] = sprites.emplace(asset_name(single->path), Frames{{0, single}});
        if (!is_new) {
            refuse(*single, other->first, *other->second.begin()->second);
        }
    }
    return sprites;
}

/// "walk@pt-br" takes the frames that it lacks from "walk@pt", and then from "walk".
Frames with_fallbacks(std::string name, const std::map<std::string, Frames>& sprites) {
    Frames frames = sprites.at(name);
    const bool is_animated = has_number(asset_name(frames.begin()->second->path));
    while (is_animated && without_language(name) != name) {
        name.resize(name.find_last_of("@-"));
        if (const auto wider = sprites.find(name); wider != sprites.end()) {
            frames.insert(wider->second.begin(), wider->second.end());
        }
    }
    return frames;
}

void add_sprites(const std::vector<Member>& members, Conversion& conversion) {
    const std::map<std::string, Frames> sprites = sort_into_sprites(members, conversion);
    for (const auto& [name, own_frames] : sprites) {
        std::vector<SpriteFrame> frames;
        for (const auto& [number, member] : with_fallbacks(name, sprites)) {
            frames.push_back(member->note.frame);
        }
        conversion.add(sprite_entry(name, frames));
    }
}

}  // namespace

void combine_sprites(Conversion& conversion) {
    const bool is_atlas = conversion.job().request == RequestType::kGroup;
    std::vector<Member> members;
    std::vector<Image> images;
    for (const Input& input : conversion.job().inputs) {
        const Buffer object = conversion.read_object(input);
        const Member& member = members.emplace_back(
            Member{input.path, deserialize<SpriteNote>(part_of(object, kNoteEntry))});
        if (is_atlas) {
            images.push_back(image_in(object, member.note));
        } else {
            conversion.refer({Kind::kTexture, asset_name(input.path)});
        }
        if (member.note.compresses) {
            conversion.compress();
        }
    }
    if (is_atlas) {
        add_atlas(members, images, conversion);
    }
    add_sprites(members, conversion);
}

}  // namespace kiln::pipeline
