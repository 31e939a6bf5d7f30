// Packs fitted lines into the 128 bits of a block.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "formats/bc7/bits.h"
#include "formats/bc7/kernels.h"

namespace kiln::formats::bc7 {

/// The fields of a batch of blocks that have the same variant.
struct BatchBlocks {
    Variant variant;
    Batch<std::uint32_t> partitions;

    /// One for each subset. In modes 4 and 5 the second is the lone channel's.
    std::array<BatchLines, 3> lines;
};

/// Packs as many of the blocks as `into` has room for.
void pack(const BatchBlocks& blocks, std::span<PackedBlock> into);

}  // namespace kiln::formats::bc7
