#pragma once

#include "formats/image/blocks.h"

namespace kiln::formats::bc7 {

/// Takes 16 bytes. A block of no mode is transparent black.
BlockPixels decode_block(Bytes block);

}  // namespace kiln::formats::bc7
