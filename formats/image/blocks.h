#pragma once

#include <array>

#include "formats/image/image.h"

namespace kiln::formats {

/// A block has 4×4 pixels, row by row.
using BlockPixels = std::array<Pixel, 16>;

/// Returns the band's blocks, row by row. A block that reaches past an edge repeats that edge.
std::vector<BlockPixels> cut_into_blocks(const Band& band);

/// Copies the block into the image, and skips the pixels that lie past an edge.
void place_block(const BlockPixels& block, std::uint32_t left, std::uint32_t top, Image& image);

}  // namespace kiln::formats
