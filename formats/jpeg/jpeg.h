#pragma once

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"

namespace kiln::formats {

/// Returns the number of a JPEG's channels, or 0 if it states none. Throws `FormatError` if it
/// states a size past the limit, since libjpeg takes the memory for a progressive image, in many
/// pieces, before its caller learns the size.
int check_jpeg_frame(Bytes file);

/// Returns a JPEG file of the image, without its alpha. The quality is from 1 to 100.
Buffer write_jpeg(const Image& image, int quality);

}  // namespace kiln::formats
