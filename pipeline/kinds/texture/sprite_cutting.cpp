#include "pipeline/kinds/texture/sprite_cutting.h"

#include <algorithm>

#include "pipeline/job/serialization.h"
#include "pipeline/kinds/texture/atlas_pages.h"
#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/mips.h"
#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/kinds/texture/sprite_note.h"
#include "pipeline/kinds/texture/step_notes.h"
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

/// Returns the box around the visible pixels. An image that has none keeps one pixel.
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

/// Returns the pixels of the box with padding. The padding is the pixels around the box, and
/// repeats the image's edge past that. So a sprite is filtered as the image alone would be.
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

void hand_on_sprite(SpriteNote note, RequestType type, const std::string& step,
                    Conversion& conversion) {
    note.is_frame = is_frame(conversion.options());
    note.compresses = conversion.options().get(project_settings::kCompress);
    hand_on(serialize(note), type, step, conversion);
}

Box whole_of(std::uint32_t width, std::uint32_t height) {
    return {0, 0, static_cast<int>(width), static_cast<int>(height)};
}

/// Returns the pixels of the box with padding. The box is first halved until its sides are at most
/// `room`.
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

/// Cuts a frame out of an image or a cell, and adds it to the note and the pixels.
void add_atlas_frame(const Image& image, int room, const Options& options, SpriteNote& note,
                     Buffer& pixels) {
    const Box box = options.get(texture_settings::kTrim) ? visible_box(image)
                                                         : whole_of(image.width, image.height);
    const Image part =
        cut_to_fit(image, box, static_cast<int>(note.padding), room, {note.settings.usage});
    note.frames.push_back(make_frame(image.width, image.height, box, options));
    note.sizes.push_back(extent_of(part));
    append(pixels, part.bytes());
    if (!note.settings.format && note.harm.empty()) {
        note.harm = harm_of_blocks(part, note.settings);
    }
}

}  // namespace

bool is_frame(const Options& options) {
    return !options.get(texture_settings::kGrid) &&
           (options.get(texture_settings::kFrames) || read_image_uses(options).is_frame);
}

void add_to_atlas(const Image& image, const TexturePlan& plan, Conversion& conversion) {
    const Options& options = conversion.options();
    SpriteNote note{.settings = plan.settings,
                    .atlas = options.get(texture_settings::kAtlas).value_or(""),
                    .padding = static_cast<std::uint32_t>(options.get(texture_settings::kPadding)),
                    .harm = plan.fidelity == Fidelity::kPixels ? kShownByMap : "",
                    .is_guessed_normal = plan.settings.usage == TextureUsage::kNormal &&
                                         !options.get(texture_settings::kUsage) &&
                                         !read_image_uses(options).usage};
    const int room =
        static_cast<int>(page_side(plan.settings)) - 2 * static_cast<int>(note.padding);
    if (room < 1) {
        conversion.report(
            {Code::kAtlasConflict,
             "its padding alone fills a page of the atlas; lower that, or raise max-size"});
        return;
    }
    Buffer pixels;
    if (const std::optional<Grid> grid = read_grid(options)) {
        const Sheet sheet = read_sheet(image, *grid, options);
        note.rows = sheet.rows;
        for (std::size_t frame = 0; frame < sheet.frame_count; ++frame) {
            add_atlas_frame(cut_cell(image, *grid, sheet.column_of(frame), sheet.row_of(frame)),
                            room, options, note, pixels);
        }
    } else {
        add_atlas_frame(image, room, options, note, pixels);
    }
    conversion.add({Kind::kIntermediate, 1, kPixelsEntry, std::move(pixels)});
    hand_on_sprite(note, RequestType::kGroup, "the atlas " + note.atlas, conversion);
}

void add_whole_sprite(Extent size, Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    SpriteFrame frame = make_frame(size.width, size.height, whole_of(size.width, size.height),
                                   conversion.options());
    frame.texture = TextureId(name);
    if (is_frame(conversion.options())) {
        const std::string animation = split_number(without_language(name)).stem;
        hand_on_sprite({.frames = {frame}}, RequestType::kSequence, "the frames of " + animation,
                       conversion);
    } else {
        conversion.add(sprite_entry(name, {frame}));
    }
}

void add_sheet_sprites(const Sheet& sheet, Extent size, Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    const auto [width, height] = sheet.grid.cell;
    std::vector<SpriteFrame> frames(
        sheet.frame_count,
        make_frame(width, height, whole_of(width, height), conversion.options()));
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const std::uint32_t left = sheet.grid.left(sheet.column_of(index));
        const std::uint32_t top = sheet.grid.top(sheet.row_of(index));
        frames[index].texture = TextureId(name);
        frames[index].least_uv = uv_of(left, top, size);
        frames[index].most_uv = uv_of(left + width, top + height, size);
    }
    add_sprite_with_rows(name, frames, sheet.rows, conversion);
}

}  // namespace kiln::pipeline
