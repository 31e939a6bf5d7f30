#pragma once

#include "formats/image/image.h"
#include "kiln/texture.h"

namespace kiln::formats {

/// The pixels as a graphics card samples them: a missing colour is 0, and a missing alpha is 255.
Image decode_pixels(const Mip& mip, PixelFormat format);

}  // namespace kiln::formats
