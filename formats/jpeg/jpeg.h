#pragma once

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"

namespace kiln::formats {

/// Leaves out the alpha channel. The quality is from 1 to 100.
Buffer write_jpeg(const Image& image, int quality);

}  // namespace kiln::formats
