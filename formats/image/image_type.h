#pragma once

#include <cstddef>

#include "kiln/bytes.h"

namespace kiln::formats {

enum class ImageType {
    kAmigaIff,
    kBmp,
    kDds,
    kExr,
    kHdr,
    kJpeg,
    kKtx1,
    kKtx2,
    kMayaIff,
    kPic,
    kPng,
    kPsd,
    kTgaOrUnknown,  ///< A TGA has no signature.
    kTiff,
    kWebp,
};

/// Returns the file's type by its first bytes, since real projects hold files with the wrong
/// extension.
ImageType image_type(Bytes file);

/// Returns the number of pixels that the header of a PIC, a PNG, a PSD or a TGA states. Throws
/// `FormatError` if the header is truncated, or the size is past the limit.
std::size_t stated_pixel_count(Bytes file, ImageType type);

}  // namespace kiln::formats
