#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "formats/font/face.h"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace kiln::formats {

struct GlyphBitmap {
    int width = 0;
    int height = 0;
    int left = 0;  ///< From the origin to the top left corner, with y running down.
    int top = 0;
    std::vector<std::uint8_t> coverage;
};

/// Draws a face's outlines with FreeType. There is no hinting, so that the images agree with the
/// positions that shaping gave. Each function throws `FormatError`.
class Rasterizer {
public:
    /// Opens the face at this size.
    Rasterizer(FaceFile file, int pixels_per_em);

    /// Returns the glyph's antialiased bitmap.
    GlyphBitmap draw(std::uint32_t glyph) const;

private:
    FaceFile file_;
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    FT_FaceRec_* face_ = nullptr;  ///< The library owns it.
};

}  // namespace kiln::formats
