#pragma once

#include "kiln/bytes.h"

namespace kiln::formats {

enum class ImageType {
    kAmigaIff,
    kBmp,
    kExr,
    kHdr,
    kJpeg,
    kMayaIff,
    kPic,
    kPng,
    kPsd,
    kTgaOrUnknown,  ///< A TGA has no signature.
    kTiff,
};

/// Returns the file's type by its first bytes, since real projects hold files with the wrong
/// extension.
ImageType image_type(Bytes file);

/// Returns the number of pixels that the header of a PIC, a PNG, a PSD or a TGA states. Throws
/// `FormatError` if the header is truncated, or the size is past the limit.
std::size_t stated_pixel_count(Bytes file, ImageType type);

/// Throws `FormatError` if a JPEG states a size past the limit. libjpeg takes the memory for a
/// progressive image, in many pieces, before its caller learns the size.
void check_jpeg_size(Bytes file);

/// Returns whether a BMP has 16 bits a pixel, of which some are alpha.
bool is_short_bmp_with_alpha(Bytes file);

}  // namespace kiln::formats
