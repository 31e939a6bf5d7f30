#pragma once

#include <cstdint>

#include "formats/font/rasterizer.h"

namespace kiln::formats {

/// Draws a face's color glyphs: the layers of COLR version 0, and the PNG images of CBDT and sbix.
/// It cannot draw those of COLR version 1 or SVG.
class ColorGlyphs {
public:
    /// Opens the face at this size. Throws `FormatError` if the file is not a valid font.
    ColorGlyphs(FaceFile file, int pixels_per_em);

    /// Returns whether the face has any glyph that is an image.
    bool has_images() const;

    /// Returns whether `draw` can draw the glyph. A glyph whose only layer is its own outline in
    /// the text's color is no color glyph.
    bool has(std::uint32_t glyph) const;

    /// Draws such a glyph, in the face's first palette. `outlines` must be of the same face and
    /// size. Layers that ask for the text's color are black. Throws `FormatError` if the glyph is
    /// damaged.
    GlyphBitmap draw(std::uint32_t glyph, const Rasterizer& outlines) const;

private:
    FaceFile file_;
    HarfBuzzFont font_;
};

}  // namespace kiln::formats
