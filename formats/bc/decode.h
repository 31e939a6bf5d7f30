#pragma once

#include "formats/image/blocks.h"
#include "kiln/layout/texture.h"

namespace kiln::formats::bc {

/// Decodes one block of BC1, BC3, BC4 or BC5.
BlockPixels decode_block(Bytes bytes, PixelFormat format);

}  // namespace kiln::formats::bc
