#pragma once

#include "formats/image/blocks.h"

namespace kiln::formats::bc7 {

/// Decodes the 16 bytes of a block. A block without a valid mode is transparent black.
BlockPixels decode_block(Bytes block);

}  // namespace kiln::formats::bc7
