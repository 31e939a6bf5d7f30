#include "pipeline/kinds/texture/sprite_gathering.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "pipeline/job/serialization.h"
#include "pipeline/kinds/texture/atlas_pages.h"
#include "pipeline/kinds/texture/source_image.h"
#include "pipeline/kinds/texture/sprite_note.h"
#include "pipeline/kinds/texture/step_notes.h"
#include "pipeline/kinds/texture/texture_output.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

using formats::Image;

struct Member {
    std::string path;
    SpriteNote note;
};

/// The frames of one sprite, by their numbers.
using Frames = std::map<std::uint64_t, const Member*>;

void read_images(const Buffer& object, const SpriteNote& note, std::vector<Image>& images) {
    Bytes pixels = intermediate_in(object, kPixelsEntry);
    for (const Extent size : note.sizes) {
        Image& image = images.emplace_back(formats::make_image(size.width, size.height));
        if (pixels.size() < image.bytes().size()) {
            throw DecodingError();
        }
        std::memcpy(image.pixels.data(), pixels.data(), image.bytes().size());
        pixels = pixels.subspan(image.bytes().size());
    }
}

/// Returns a member with the settings that more than half of the members share, or any member if
/// there are none such. This is Boyer and Moore's majority vote.
const Member& most_usual(const std::vector<Member>& members) {
    const Member* leader = members.data();
    int lead = 0;
    for (const Member& member : members) {
        leader = lead == 0 ? &member : leader;
        lead += member.note.settings == leader->note.settings ? 1 : -1;
    }
    return *leader;
}

/// An image that only looks like a normal map must not fail its atlas. If the atlas holds other
/// images, it takes their usage, with a warning.
void withdraw_guesses(std::vector<Member>& members, Conversion& conversion) {
    const auto other = std::ranges::find_if(
        members, [](const Member& it) { return it.note.settings.usage != TextureUsage::kNormal; });
    if (other == members.end()) {
        return;
    }
    for (Member& member : members) {
        if (member.note.is_guessed_normal) {
            member.note.settings.usage = other->note.settings.usage;
            conversion.report(
                {Code::kTextureIncomplete,
                 fmt::format(
                     "this looks like a normal map, but is not packed as one, since it shares {} "
                     "with {}; give the normal maps an atlas of their own, with usage = \"normal\"",
                     conversion.job().subject, other->path),
                 member.path});
        }
    }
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

/// All pages have one format, so they are compressed only if that harms no sprite.
FormatChoice choose_for_atlas(const std::vector<Member>& members, const TextureSettings& settings) {
    const auto harmed =
        std::ranges::find_if(members, [](const Member& it) { return !it.note.harm.empty(); });
    if (harmed != members.end()) {
        return {PixelFormat::kRgba8,
                fmt::format("It holds {}. {}", harmed->path, harmed->note.harm)};
    }
    return {usual_format(settings), "Compression does none of its sprites visible harm"};
}

void add_atlas(std::vector<Member>& members, const std::vector<Image>& images,
               Conversion& conversion) {
    withdraw_guesses(members, conversion);
    TexturePlan plan{.path = members.front().path,
                     .settings = shared_settings(members, conversion)};
    if (!plan.settings.format) {
        plan.choice = choose_for_atlas(members, plan.settings);
    }
    plan.checks_alpha = false;
    AtlasPages pages = arrange_pages(images, page_side(plan.settings), cell_side(plan.settings));
    const std::string atlas = members.front().note.atlas;
    const auto page_name = [&](std::size_t page) {
        return page == 0 ? atlas : fmt::format("{}:{}", atlas, page + 1);
    };
    std::size_t index = 0;
    for (Member& member : members) {
        const std::uint32_t padding = member.note.padding;
        for (SpriteFrame& frame : member.note.frames) {
            const Image& image = images[index];
            const auto [page, x, y] = pages.places[index++];
            const Extent size = extent_of(pages.images[page]);
            frame.texture = TextureId(page_name(page));
            frame.least_uv = uv_of(x + padding, y + padding, size);
            frame.most_uv = uv_of(x + image.width - padding, y + image.height - padding, size);
        }
    }
    for (std::size_t page = 0; page < pages.images.size(); ++page) {
        plan.name = page_name(page);
        add_texture(plan, as_layers(std::move(pages.images[page])), conversion);
    }
}

bool is_numbered_frame(const Member& member) {
    return member.note.is_frame && ends_in_number(asset_name(member.path));
}

void report_taken_place(const Member& member, const std::string& sprite, const Member& other,
                        Conversion& conversion) {
    conversion.report(
        {is_yielding_image(member.path) ? Code::kFileShadowed : Code::kNameCollision,
         fmt::format(R"({} takes this image's place in "{}"; give each frame a number of its own)",
                     other.path, sprite),
         member.path});
}

/// Groups the members into sprites, by name. An image that is not a numbered frame is a sprite with
/// one frame.
std::map<std::string, Frames> sort_into_sprites(const std::vector<Member>& members,
                                                Conversion& conversion) {
    // The first to claim a place keeps it: WebP, KTX2 and DDS files come last, and numbered frames
    // come before other images.
    std::multimap<std::pair<bool, bool>, const Member*> in_turn;
    for (const Member& member : members) {
        in_turn.emplace(std::pair(is_yielding_image(member.path), !is_numbered_frame(member)),
                        &member);
    }
    std::map<std::string, Frames> sprites;
    for (const auto& [turn, member] : in_turn) {
        const std::string asset = asset_name(member->path);
        const bool is_numbered = is_numbered_frame(*member);
        const NumberedName name = is_numbered ? split_number(asset) : NumberedName{asset, 0};
        Frames& frames = sprites[name.stem];
        const bool can_join =
            frames.empty() || (is_numbered && is_numbered_frame(*frames.begin()->second));
        const auto rival = can_join ? frames.find(name.number) : frames.begin();
        if (rival == frames.end()) {
            frames.emplace(name.number, member);
        } else {
            report_taken_place(*member, name.stem, *rival->second, conversion);
        }
    }
    return sprites;
}

/// "walk@pt-br" takes the frames that it lacks from "walk@pt", and then from "walk".
Frames with_fallbacks(std::string name, const std::map<std::string, Frames>& sprites) {
    Frames frames = sprites.at(name);
    const bool is_animated = is_numbered_frame(*frames.begin()->second);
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
            frames.insert(frames.end(), member->note.frames.begin(), member->note.frames.end());
        }
        add_sprite_with_rows(name, frames, own_frames.begin()->second->note.rows, conversion);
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
            Member{input.path, deserialize<SpriteNote>(intermediate_in(object, kNoteEntry))});
        if (is_atlas) {
            read_images(object, member.note, images);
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
