#include "formats/font/rasterizer.h"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

void check(FT_Error error, std::string_view cause) {
    if (error == FT_Err_Out_Of_Memory) {
        throw std::bad_alloc();
    }
    if (error != 0) {
        throw FormatError(std::string(cause));
    }
}

FT_Library start_library() {
    FT_Library library = nullptr;
    check(FT_Init_FreeType(&library), "FreeType does not start");
    return library;
}

}  // namespace

Rasterizer::Rasterizer(FaceFile file, int pixels_per_em)
    : file_(std::move(file)), library_(start_library(), FT_Done_FreeType) {
    check(FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(file_.bytes->data()),
                             static_cast<FT_Long>(file_.bytes->size()), file_.index, &face_),
          "it is not a TrueType or OpenType font, or it is damaged");
    if (!FT_IS_SCALABLE(face_)) {
        throw FormatError("it holds only bitmaps, and Kiln needs outlines");
    }
    check(FT_Set_Pixel_Sizes(face_, 0, pixels_per_em), "it cannot be drawn at this size");
}

GlyphBitmap Rasterizer::draw(std::uint32_t glyph) const {
    check(FT_Load_Glyph(face_, glyph, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP),
          "one of its glyphs is damaged");
    const FT_Bitmap& drawn = face_->glyph->bitmap;
    GlyphBitmap bitmap{static_cast<int>(drawn.width), static_cast<int>(drawn.rows),
                       face_->glyph->bitmap_left, -face_->glyph->bitmap_top};
    for (std::ptrdiff_t y = 0; y < bitmap.height; ++y) {
        const std::uint8_t* row = drawn.buffer + y * drawn.pitch;
        bitmap.coverage.insert(bitmap.coverage.end(), row, row + bitmap.width);
    }
    return bitmap;
}

}  // namespace kiln::formats
