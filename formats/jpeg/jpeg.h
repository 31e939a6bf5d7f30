#pragma once

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"

namespace kiln::formats {

/// Returns a JPEG file of the image, without its alpha. The quality is from 1 to 100.
Buffer write_jpeg(const Image& image, int quality);

}  // namespace kiln::formats
