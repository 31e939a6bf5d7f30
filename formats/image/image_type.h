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

/// Goes by the first bytes, since real projects hold files with the wrong extension.
ImageType image_type(Bytes file);

/// What the header of a PIC, a PNG, a PSD or a TGA says. Throws `FormatError`, also past the limit.
std::size_t stated_pixel_count(Bytes file, ImageType type);

/// Whether a BMP has 16 bits a pixel, of which some are alpha.
bool is_short_bmp_with_alpha(Bytes file);

}  // namespace kiln::formats
