#include "pipeline/kinds/text/fonts/atlas.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "kiln/layout/texture.h"
#include "pipeline/kinds/text/fonts/glyph_drawing.h"

namespace kiln::pipeline {
namespace {

using formats::Pixel;

/// Empty pixels between glyphs, so that filtering does not pick up a neighbor.
constexpr std::size_t kGap = 1;

std::size_t in_whole_blocks(std::size_t pixels) { return (pixels + 3) / 4 * 4; }

std::size_t choose_width(std::span<const DrawnGlyph> drawn) {
    std::size_t area = 0;
    std::size_t least = 4;
    for (const auto& [bitmap, images] : drawn) {
        area += (bitmap.width + kGap) * (bitmap.height + kGap);
        least = std::max(least, bitmap.width + 2 * kGap);
    }
    return std::bit_ceil(std::max(least, static_cast<std::size_t>(std::sqrt(area))));
}

void put_at(const DrawnGlyph& glyph, std::size_t x, std::size_t y) {
    for (GlyphImage* image : glyph.images) {
        *image = {image->face,
                  image->id,
                  static_cast<std::uint16_t>(x),
                  static_cast<std::uint16_t>(y),
                  static_cast<std::uint16_t>(glyph.bitmap.width),
                  static_cast<std::uint16_t>(glyph.bitmap.height),
                  static_cast<std::int16_t>(glyph.bitmap.left),
                  static_cast<std::int16_t>(glyph.bitmap.top)};
    }
}

/// The right and the bottom edge of some shelves, with their gaps.
struct ShelfExtent {
    std::size_t right = 0;
    std::size_t bottom = 0;
};

/// Fills shelves from the row `top` down, with the tallest glyphs first.
ShelfExtent place_on_shelves(std::span<DrawnGlyph> drawn, std::size_t width, std::size_t top) {
    std::ranges::stable_sort(drawn, std::greater(),
                             [](const DrawnGlyph& it) { return it.bitmap.height; });
    ShelfExtent extent{.bottom = top};
    std::size_t x = width;
    std::size_t shelf = 0;
    for (const DrawnGlyph& glyph : drawn) {
        if (x + glyph.bitmap.width + kGap > width) {
            x = kGap;
            shelf = extent.bottom;
            extent.bottom += glyph.bitmap.height + kGap;
        }
        put_at(glyph, x, shelf);
        x += glyph.bitmap.width + kGap;
        extent.right = std::max(extent.right, x);
    }
    return extent;
}

template <class Value>
void copy_rows(const std::vector<Value>& from, const GlyphImage& image, std::size_t width,
               std::vector<Value>& to) {
    for (std::size_t y = 0; y < image.height; ++y) {
        std::copy_n(&from[y * image.width], image.width,
                    &to[(image.atlas_y + y) * width + image.atlas_x]);
    }
}

/// Returns a clear pixel in the color of its most opaque neighbor. Filtering would else mix black
/// into the edges.
Pixel bled_pixel(const formats::Image& image, std::size_t x, std::size_t y) {
    Pixel best;
    for (std::size_t row = y - std::min<std::size_t>(y, 1); row <= y + 1; ++row) {
        for (std::size_t column = x - std::min<std::size_t>(x, 1); column <= x + 1; ++column) {
            const bool is_inside = row < image.height && column < image.width;
            const Pixel pixel = is_inside ? image.row(row)[column] : Pixel();
            best = pixel.alpha > best.alpha ? pixel : best;
        }
    }
    return {best.red, best.green, best.blue, 0};
}

void add_colors(std::span<const DrawnGlyph> drawn, ShelfExtent extent, AtlasImage& atlas) {
    atlas.color_width = static_cast<std::uint32_t>(in_whole_blocks(extent.right));
    atlas.color_height = static_cast<std::uint32_t>(in_whole_blocks(extent.bottom));
    formats::Image image = formats::make_image(atlas.color_width, atlas.color_height);
    for (const auto& [bitmap, images] : drawn) {
        copy_rows(bitmap.colors, *images[0], image.width, image.pixels);
    }
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const Pixel pixel =
                image.row(y)[x].alpha > 0 ? image.row(y)[x] : bled_pixel(image, x, y);
            atlas.colors.insert(atlas.colors.end(),
                                {pixel.red, pixel.green, pixel.blue, pixel.alpha});
        }
    }
}

void describe_images(FontShaper& font, std::size_t color_rows) {
    PackedFont& packed = font.packed();
    if (const FieldRule field = font.field(); field.size > 0) {
        packed.details.image_scale = packed.size / static_cast<float>(field.size);
        packed.details.spread = static_cast<std::uint8_t>(field.spread);
    }
    const auto is_color = [&](const GlyphImage& it) {
        return it.height > 0 && it.atlas_y < color_rows;
    };
    if (std::ranges::any_of(packed.images, is_color)) {
        packed.details.color_rows = static_cast<std::uint16_t>(color_rows);
    }
}

}  // namespace

AtlasImage draw_atlas(std::span<FontShaper* const> fonts) {
    std::vector<DrawnGlyph> drawn = draw_glyphs(fonts);
    const std::size_t width = choose_width(drawn);
    std::erase_if(drawn, [](const DrawnGlyph& it) { return it.bitmap.coverage.empty(); });

    // Color glyphs get the top shelves, so that only a corner of the atlas needs colors.
    const std::span<DrawnGlyph> plain = std::ranges::stable_partition(
        drawn, [](const DrawnGlyph& it) { return !it.bitmap.colors.empty(); });
    const std::span<DrawnGlyph> colored = std::span(drawn).first(drawn.size() - plain.size());
    const ShelfExtent corner = place_on_shelves(colored, width, kGap);
    const std::size_t height =
        in_whole_blocks(place_on_shelves(plain, width, corner.bottom).bottom);
    if (std::max(width, height) > kMaxTextureSide) {
        refuse_large_atlas();
    }
    AtlasImage atlas{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                     std::vector<std::uint8_t>(width * height)};
    for (const auto& [bitmap, images] : drawn) {
        copy_rows(bitmap.coverage, *images[0], width, atlas.coverage);
    }
    if (!colored.empty()) {
        add_colors(colored, corner, atlas);
    }
    for (FontShaper* font : fonts) {
        describe_images(*font, corner.bottom);
    }
    return atlas;
}

}  // namespace kiln::pipeline
