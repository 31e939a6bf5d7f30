#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "formats/font/face_file.h"
#include "formats/image/image.h"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace kiln::formats {

struct GlyphBitmap {
    int width = 0;
    int height = 0;
    int left = 0;  ///< From the origin to the top left corner, with y running down.
    int top = 0;
    std::vector<std::uint8_t> coverage;
    std::vector<Pixel> colors;  ///< Only a color glyph has these. Their alpha is the coverage.
};

/// Draws a face's outlines with FreeType. There is no hinting, so that the images agree with the
/// positions that shaping gave. Each function throws `FormatError`.
class Rasterizer {
public:
    /// Opens the face at this size.
    Rasterizer(FaceFile file, int pixels_per_em);

    /// Returns whether the face has outlines. Without any, each of its bitmaps is empty.
    bool has_outlines() const;

    /// Returns the glyph's antialiased bitmap.
    GlyphBitmap draw(std::uint32_t glyph) const;

    /// Returns the glyph's signed distance field, which is `spread` pixels larger on each side. Its
    /// values are 128 at the edge, and fall to 0 at that distance outside. `spread` is from 2
    /// to 32.
    GlyphBitmap draw_field(std::uint32_t glyph, int spread) const;

private:
    void set_variation();
    void load(std::uint32_t glyph) const;
    GlyphBitmap take_bitmap() const;

    FaceFile file_;
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    FT_FaceRec_* face_ = nullptr;  ///< The library owns it.
};

}  // namespace kiln::formats
