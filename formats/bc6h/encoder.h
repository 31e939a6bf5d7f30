#pragma once

#include <span>

#include "formats/bc6h/kernels.h"
#include "formats/image/image.h"

namespace kiln::formats::bc6h {

/// Compresses the band as unsigned BC6H into `into`, which must have 16 bytes for each block. It
/// minimizes the squared error of the logarithms of red, green and blue, and ignores alpha.
///
/// A negative value or NaN counts as 0, and one over 65,504, such as infinity, as 65,504. A block
/// of one color comes out as the nearest half floats. Each block's bytes depend only on its own
/// pixels and the quality.
void encode(const FloatBand& band, Quality quality, std::span<std::byte> into,
            const Kernels& kernels = supported_kernels().front());

}  // namespace kiln::formats::bc6h
