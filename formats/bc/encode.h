#pragma once

#include "formats/image/blocks.h"
#include "kiln/layout/texture.h"

namespace kiln::formats::bc {

/// BC1 keeps no alpha, BC4 only red, and BC5 only red and green. BC3 keeps all.
void encode_blocks(std::span<const BlockPixels> blocks, PixelFormat format,
                   std::span<std::byte> into);

}  // namespace kiln::formats::bc
