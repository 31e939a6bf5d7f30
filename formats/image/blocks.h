#pragma once

#include <array>

#include "formats/image/image.h"

namespace kiln::formats {

/// 4×4, row by row.
using BlockPixels = std::array<Pixel, 16>;

/// Row by row. A block past an edge repeats that edge.
std::vector<BlockPixels> cut_into_blocks(const Band& band);

/// Leaves out what lies past an edge.
void place_block(const BlockPixels& block, std::uint32_t left, std::uint32_t top, Image& image);

}  // namespace kiln::formats
