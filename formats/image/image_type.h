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

}  // namespace kiln::formats
