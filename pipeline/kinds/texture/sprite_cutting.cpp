#include "pipeline/kinds/texture/sprite_cutting.h"

#include <algorithm>

#include "pipeline/job/serialization.h"
#include "pipeline/kinds/texture/atlas_pages.h"
#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/mips.h"
#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/kinds/texture/sprite_note.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

using formats::Image;

struct Box {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// Of all that is not clear. An image that is all clear keeps one pixel.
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

/// The padding is what lay around the box, or past the image's edge more of that edge. So a
/// sprite is filtered as the image alone would be.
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
    using texture_settings::Flip;
    const HotSpot spot = options.get(texture_settings::kHotSpot).value_or(kCenterHotSpot);
    const Vec2 place = spot.in_image(width, height);
    const Flip flip = options.get(texture_settings::kFlip);
    return {
        .most_uv = {1, 1},
        .offset = {static_cast<float>(box.left) - place.x, static_cast<float>(box.top) - place.y},
        .size = {static_cast<float>(box.right - box.left),
                 static_cast<float>(box.bottom - box.top)},
        .seconds = static_cast<float>(options.get(texture_settings::kDuration)),
        .flips_x = static_cast<std::uint8_t>(flip == Flip::kX || flip == Flip::kBoth),
        .flips_y = static_cast<std::uint8_t>(flip == Flip::kY || flip == Flip::kBoth)};
}

/// `step` is the name by which `kiln why` and the progress line show the gathering step.
void hand_on(SpriteNote note, RequestType type, const std::string& step, Conversion& conversion) {
    note.is_frame = is_frame(conversion.options());
    note.compresses = conversion.options().get(project_settings::kCompress);
    conversion.add({Kind::kIntermediate, 1, kNoteEntry, serialize(note)});
    conversion.offer(step);
    conversion.request({.name = step, .topics = {step}, .type = type});
}

Box whole_of(std::uint32_t width, std::uint32_t height) {
    return {0, 0, static_cast<int>(width), static_cast<int>(height)};
}

/// With its padding, and halved until that fits `room`.
Image cut_to_fit(const Image& image, const Box& box, int padding, int room, const Filter& filter) {
    int longest = std::max(box.right - box.left, box.bottom - box.top);
    if (longest <= room) {
        return cut_out(image, box, padding);
    }
    while (longest > room) {
        longest /= 2;
    }
    const Image smaller = shrink_to_fit(cut_out(image, box, 0), longest, filter);
    return cut_out(smaller, whole_of(smaller.width, smaller.height), padding);
}

}  // namespace

bool is_frame(const Options& options) {
    return options.get(texture_settings::kFrames) ||
           std::ranges::count(options.get(project_settings::kUsedAs), "frame") > 0;
}

void add_to_atlas(const Image& image, const TextureSettings& settings, Conversion& conversion) {
    const Options& options = conversion.options();
    const Box box = options.get(texture_settings::kTrim) ? visible_box(image)
                                                         : whole_of(image.width, image.height);
    const auto padding = static_cast<int>(options.get(texture_settings::kPadding));
    const int room = static_cast<int>(page_side(settings)) - 2 * padding;
    if (room < 1) {
        conversion.report(
            {Code::kAtlasConflict,
             "its padding alone fills a page of the atlas; lower that, or raise max-size"});
        return;
    }
    const Image part = cut_to_fit(image, box, padding, room, {settings.usage});
    conversion.add(
        {Kind::kIntermediate, 1, kPixelsEntry, {part.bytes().begin(), part.bytes().end()}});
    const std::string atlas = options.get(texture_settings::kAtlas).value_or("");
    hand_on({.frame = make_frame(image.width, image.height, box, options),
             .settings = settings,
             .atlas = atlas,
             .width = part.width,
             .height = part.height,
             .padding = static_cast<std::uint32_t>(padding)},
            RequestType::kGroup, "the atlas " + atlas, conversion);
}

void add_whole_sprite(std::uint32_t width, std::uint32_t height, Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    SpriteFrame frame = make_frame(width, height, whole_of(width, height), conversion.options());
    frame.texture = TextureId(name);
    if (is_frame(conversion.options())) {
        const std::string animation = split_number(without_language(name)).stem;
        hand_on({frame}, RequestType::kSequence, "the frames of " + animation, conversion);
    } else {
        conversion.add(sprite_entry(name, {frame}));
    }
}

}  // namespace kiln::pipeline
