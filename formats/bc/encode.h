#pragma once

#include "formats/image/blocks.h"
#include "kiln/layout/texture.h"

namespace kiln::formats::bc {

/// Compresses the blocks into `into`, which must have room for all of them. BC1 keeps no alpha, BC4
/// only red, and BC5 only red and green. BC3 keeps every channel.
void encode_blocks(std::span<const BlockPixels> blocks, PixelFormat format,
                   std::span<std::byte> into);

}  // namespace kiln::formats::bc
