#pragma once

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"
#include "kiln/layout/texture.h"

namespace kiln::formats {

/// One mip level's bytes, for a picture of any size. BC1 keeps no alpha, BC4 only red, and BC5
/// only red and green.
Buffer encode_pixels(const Image& image, PixelFormat format);

}  // namespace kiln::formats
