#pragma once

#include <span>

#include "formats/bc7/block.h"
#include "formats/bc7/kernels.h"
#include "formats/image/blocks.h"

namespace kiln::formats::bc7 {

/// Minimises the squared error of all channels alike. A block of one colour comes out exact, and
/// an opaque one opaque. Each block's bytes depend on its own pixels and the quality alone. A few
/// thousand blocks at a time are fastest.
void encode_blocks(std::span<const BlockPixels> blocks, Quality quality, std::span<std::byte> into,
                   const Kernels& kernels = supported_kernels().front());

}  // namespace kiln::formats::bc7
