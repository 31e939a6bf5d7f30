#include "pipeline/kinds/text/fonts/atlas.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/bytes/format_error.h"
#include "formats/font/rasterizer.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {
namespace {

/// Empty pixels between glyphs, so that filtering does not pick up a neighbor.
constexpr std::size_t kGap = 1;

struct DrawnGlyph {
    GlyphImage* image;
    formats::GlyphBitmap bitmap;
};

[[noreturn]] void throw_too_large() {
    throw formats::FormatError(
        "its glyphs do not fit an atlas of 16,384 pixels a side; lower the fonts' sizes, or set "
        "characters for the text tags");
}

std::vector<DrawnGlyph> draw_glyphs(std::span<FontShaper* const> fonts, std::size_t& area) {
    std::vector<DrawnGlyph> drawn;
    for (FontShaper* font : fonts) {
        std::vector<formats::Rasterizer> faces;
        for (const formats::Face& face : font->faces()) {
            faces.emplace_back(face.file(), static_cast<int>(font->packed().size));
        }
        for (GlyphImage& image : font->packed().images) {
            formats::GlyphBitmap bitmap = faces[image.face].draw(image.id);
            area += (bitmap.width + kGap) * (bitmap.height + kGap);
            if (area > std::size_t{kMaxTextureSide} * kMaxTextureSide) {
                throw_too_large();
            }
            if (!bitmap.coverage.empty()) {
                drawn.push_back({&image, std::move(bitmap)});
            }
        }
    }
    return drawn;
}

/// Fills shelves from the top with glyphs that get ever lower, and gives the height.
std::size_t place_on_shelves(std::vector<DrawnGlyph>& drawn, std::size_t width) {
    std::ranges::stable_sort(drawn, std::greater(),
                             [](const DrawnGlyph& it) { return it.bitmap.height; });
    std::size_t x = width;
    std::size_t shelf = 0;
    std::size_t bottom = kGap;
    for (auto& [image, bitmap] : drawn) {
        if (x + bitmap.width + kGap > width) {
            x = kGap;
            shelf = bottom;
            bottom += bitmap.height + kGap;
        }
        *image = {image->face,
                  image->id,
                  static_cast<std::uint16_t>(x),
                  static_cast<std::uint16_t>(shelf),
                  static_cast<std::uint16_t>(bitmap.width),
                  static_cast<std::uint16_t>(bitmap.height),
                  static_cast<std::int16_t>(bitmap.left),
                  static_cast<std::int16_t>(bitmap.top)};
        x += bitmap.width + kGap;
    }
    return (bottom + 3) / 4 * 4;
}

}  // namespace

AtlasImage draw_atlas(std::span<FontShaper* const> fonts) {
    std::size_t area = 0;
    std::vector<DrawnGlyph> drawn = draw_glyphs(fonts, area);
    std::size_t width = std::max<std::size_t>(4, static_cast<std::size_t>(std::sqrt(area)));
    for (const DrawnGlyph& glyph : drawn) {
        width = std::max(width, glyph.bitmap.width + 2 * kGap);
    }
    width = std::bit_ceil(width);
    const std::size_t height = place_on_shelves(drawn, width);
    if (std::max(width, height) > kMaxTextureSide) {
        throw_too_large();
    }
    AtlasImage atlas{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                     std::vector<std::uint8_t>(width * height)};
    for (const auto& [image, bitmap] : drawn) {
        for (std::size_t y = 0; y < image->height; ++y) {
            std::copy_n(&bitmap.coverage[y * image->width], image->width,
                        &atlas.coverage[(image->atlas_y + y) * width + image->atlas_x]);
        }
    }
    return atlas;
}

}  // namespace kiln::pipeline
