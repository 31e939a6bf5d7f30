#pragma once

#include "formats/bc7/block.h"
#include "formats/image/image.h"

namespace kiln::formats::bc7 {

/// Returns a block that decodes to exactly this color.
Block one_color_block(Pixel color);

}  // namespace kiln::formats::bc7
