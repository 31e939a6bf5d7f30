#include "pipeline/texture/sprites.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "formats/pack/texture_entry.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/core/hot_spot.h"
#include "pipeline/job/uses.h"
#include "pipeline/texture/atlas_pages.h"
#include "pipeline/texture/encoding.h"

namespace kiln::pipeline {
namespace {

using formats::Image;

constexpr std::string_view kAtlasRequest = "the atlas ";
constexpr std::string_view kFramesRequest = "the frames of ";

/// What one step tells the next. It has no padding, since its bytes are hashed.
struct Note {
    SpriteFrame frame;
    TextureSettings settings;
    std::uint32_t padding = 0;
    std::uint32_t is_frame = 0;
};
static_assert(sizeof(Note) == sizeof(SpriteFrame) + sizeof(TextureSettings) + 8);

struct Member {
    std::string path;
    Note note;
};

struct Box {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// Of all that is not clear. A picture that is all clear keeps one pixel.
Box visible_box(const Image& image) {
    Box box{static_cast<int>(image.width), static_cast<int>(image.height), 0, 0};
    for (int y = 0; std::cmp_less(y, image.height); ++y) {
        for (int x = 0; std::cmp_less(x, image.width); ++x) {
            if (image.row(y)[x].alpha > 0) {
                box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1),
                       y + 1};
            }
        }
    }
    return box.right > 0 ? box : Box{0, 0, 1, 1};
}

/// The padding is what lay around the box, or past the picture's edge more of that edge. So a
/// sprite is filtered as the picture alone would be.
Image cut_out(const Image& image, const Box& box, int padding) {
    Image part =
        formats::make_image(box.right - box.left + 2 * padding, box.bottom - box.top + 2 * padding);
    for (int y = 0; std::cmp_less(y, part.height); ++y) {
        const auto row = image.row(
            std::clamp<int>(box.top - padding + y, 0, static_cast<int>(image.height) - 1));
        for (int x = 0; std::cmp_less(x, part.width); ++x) {
            part.row(y)[x] =
                row[std::clamp<int>(box.left - padding + x, 0, static_cast<int>(image.width) - 1)];
        }
    }
    return part;
}

SpriteFrame make_frame(std::uint32_t width, std::uint32_t height, const Box& box,
                       const Options& options) {
    const HotSpot spot =
        parse_hot_spot(options.has("hot-spot") ? options.text("hot-spot") : "center");
    const Vec2 place = spot.in_picture(width, height);
    const std::string flip = options.text("flip");
    return {
        .most_uv = {1, 1},
        .offset = {static_cast<float>(box.left) - place.x, static_cast<float>(box.top) - place.y},
        .size = {static_cast<float>(box.right - box.left),
                 static_cast<float>(box.bottom - box.top)},
        .seconds = static_cast<float>(options.real("duration")),
        .flips_x = static_cast<std::uint8_t>(flip == "x" || flip == "both"),
        .flips_y = static_cast<std::uint8_t>(flip == "y" || flip == "both")};
}

void hand_on(const Note& note, const std::string& request, Conversion& conversion) {
    Buffer bytes;
    append_value(bytes, note);
    conversion.add({Kind::kIntermediate, 1, "note", std::move(bytes)});
    conversion.offer(request);
    conversion.request({request, {request}});
}

Bytes part_of(const Buffer& object, std::string_view name) {
    return Pack::open(object)->find(Kind::kIntermediate, hash_name(name))->bytes;
}

Image image_in(const Buffer& object, const Note& note) {
    const auto side = [&](float inner) {
        return static_cast<std::uint32_t>(inner) + 2 * note.padding;
    };
    Image image = formats::make_image(side(note.frame.size.x), side(note.frame.size.y));
    std::memcpy(image.pixels.data(), part_of(object, "pixels").data(), image.bytes().size());
    return image;
}

void check_agreement(const std::vector<Member>& members, Conversion& conversion) {
    for (const Member& member : members) {
        if (member.note.settings != members[0].note.settings) {
            conversion.report(
                {Code::kAtlasConflict,
                 fmt::format("it shares {} with {}, but has another format, usage, size or other "
                             "setting of a texture; give them the same, or an atlas each",
                             conversion.job().subject, members[0].path),
                 member.path});
        }
    }
}

void add_atlas(std::vector<Member>& members, const std::vector<Image>& images,
               Conversion& conversion) {
    check_agreement(members, conversion);
    TextureSettings settings = members[0].note.settings;
    AtlasPages pages =
        arrange_pages(images, page_side(settings), block_shape(settings.format).side);
    const std::string atlas = conversion.job().subject.substr(kAtlasRequest.size());
    const auto page_name = [&](std::size_t page) {
        return page == 0 ? atlas : fmt::format("{}:{}", atlas, page + 1);
    };
    for (std::size_t index = 0; index < members.size(); ++index) {
        const auto [page, x, y] = pages.places[index];
        const auto to_uv = [&, &image = pages.images[page]](float right, float down) {
            return Vec2{right / static_cast<float>(image.width),
                        down / static_cast<float>(image.height)};
        };
        SpriteFrame& frame = members[index].note.frame;
        const auto left = static_cast<float>(x + members[index].note.padding);
        const auto top = static_cast<float>(y + members[index].note.padding);
        frame.texture = TextureId(page_name(page));
        frame.least_uv = to_uv(left, top);
        frame.most_uv = to_uv(left + frame.size.x, top + frame.size.y);
    }
    for (std::size_t page = 0; page < pages.images.size(); ++page) {
        Levels<formats::Pixel> levels;
        levels[0] = std::move(pages.images[page]);
        conversion.add(formats::texture_entry(
            page_name(page), encode_texture(std::move(levels), settings, conversion.threads())));
    }
}

/// A picture that is no frame is a sprite of one.
void add_sprites(const std::vector<Member>& members, Conversion& conversion) {
    std::map<std::string, std::map<std::uint64_t, const Member*>> sprites;
    for (const Member& member : members) {
        const std::string asset = asset_name(member.path);
        const NumberedName name =
            member.note.is_frame != 0 ? split_number(asset) : NumberedName{asset};
        if (const auto [other, is_new] = sprites[name.stem].emplace(name.number, &member);
            !is_new) {
            conversion.report(
                {Code::kNameCollision,
                 fmt::format(
                     "this frame of \"{}\" also comes from {}; rename or delete one of them",
                     name.stem, other->second->path),
                 member.path});
        }
    }
    for (const auto& [name, by_number] : sprites) {
        std::vector<SpriteFrame> frames;
        for (const auto& [number, member] : by_number) {
            frames.push_back(member->note.frame);
        }
        conversion.add(formats::sprite_entry(name, frames));
    }
}

}  // namespace

bool is_frame(const Options& options) {
    return options.flag("frames") || std::ranges::count(options.list(kUsedAsKey), "frame") > 0;
}

void add_to_atlas(const Image& image, const TextureSettings& settings, Conversion& conversion) {
    const Options& options = conversion.options();
    const Box whole{0, 0, static_cast<int>(image.width), static_cast<int>(image.height)};
    const Box box = options.flag("trim") ? visible_box(image) : whole;
    const auto padding = static_cast<int>(options.number("padding"));
    const int longest = std::max(box.right - box.left, box.bottom - box.top) + 2 * padding;
    if (std::cmp_greater(longest, page_side(settings))) {
        conversion.report(
            {Code::kAtlasConflict,
             fmt::format(
                 "with its padding the picture is {} long, and a page of its atlas only {}; "
                 "raise max-size, or take it out of the atlas",
                 longest, page_side(settings))});
        return;
    }
    const Image part = cut_out(image, box, padding);
    conversion.add({Kind::kIntermediate, 1, "pixels", {part.bytes().begin(), part.bytes().end()}});
    hand_on({make_frame(image.width, image.height, box, options), settings,
             static_cast<std::uint32_t>(padding), is_frame(options) ? 1U : 0U},
            std::string(kAtlasRequest) + options.text("atlas"), conversion);
}

void add_whole_sprite(std::uint32_t width, std::uint32_t height, Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    const Box whole{0, 0, static_cast<int>(width), static_cast<int>(height)};
    SpriteFrame frame = make_frame(width, height, whole, conversion.options());
    frame.texture = TextureId(name);
    if (is_frame(conversion.options())) {
        hand_on({.frame = frame, .is_frame = 1},
                std::string(kFramesRequest) + split_number(name).stem, conversion);
    } else {
        conversion.add(formats::sprite_entry(name, {frame}));
    }
}

bool is_sprite_request(std::string_view name) {
    return name.starts_with(kAtlasRequest) || name.starts_with(kFramesRequest);
}

void combine_sprites(Conversion& conversion) {
    const bool is_atlas = conversion.job().subject.starts_with(kAtlasRequest);
    std::vector<Member> members;
    std::vector<Image> images;
    for (const Input& input : conversion.job().inputs) {
        const Buffer object = conversion.read_object(input);
        Member& member = members.emplace_back(Member{input.path});
        std::memcpy(&member.note, part_of(object, "note").data(), sizeof(Note));
        if (is_atlas) {
            images.push_back(image_in(object, member.note));
        }
    }
    if (is_atlas) {
        add_atlas(members, images, conversion);
    }
    add_sprites(members, conversion);
}

}  // namespace kiln::pipeline
