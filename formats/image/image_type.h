#pragma once

#include "kiln/bytes.h"

namespace kiln::formats {

enum class ImageType {
    kUnknown,  ///< Perhaps a TGA, which has no signature.
    kAmigaIff,
    kBmp,
    kExr,
    kHdr,
    kJpeg,
    kMayaIff,
    kPic,
    kPng,
    kPsd,
    kTiff,
};

/// Goes by the first bytes, since real projects hold files with the wrong extension.
ImageType image_type(Bytes file);

/// What the header of a PIC, a PNG, a PSD or a TGA says. Throws `FormatError`, also past the limit.
std::size_t stated_pixel_count(Bytes file, ImageType type);

}  // namespace kiln::formats
