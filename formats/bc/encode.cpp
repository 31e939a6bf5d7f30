#include "formats/bc/encode.h"

#include <stb_dxt.h>

#include <bit>

namespace kiln::formats::bc {
namespace {

/// Returns the first `count` channels of each pixel, without gaps.
std::array<unsigned char, 64> channels_of(const BlockPixels& block, std::size_t count) {
    auto bytes = std::bit_cast<std::array<unsigned char, 64>>(block);
    for (std::size_t at = 0; count < 4 && at < block.size() * count; ++at) {
        bytes[at] = bytes[at / count * 4 + at % count];
    }
    return bytes;
}

}  // namespace

void encode_blocks(std::span<const BlockPixels> blocks, PixelFormat format,
                   std::span<std::byte> into) {
    auto* next = reinterpret_cast<unsigned char*>(into.data());
    for (const BlockPixels& block : blocks) {
        if (format == PixelFormat::kBc4) {
            stb_compress_bc4_block(next, channels_of(block, 1).data());
        } else if (format == PixelFormat::kBc5) {
            stb_compress_bc5_block(next, channels_of(block, 2).data());
        } else {
            const int with_alpha = format == PixelFormat::kBc3 ? 1 : 0;
            stb_compress_dxt_block(next, channels_of(block, 4).data(), with_alpha,
                                   STB_DXT_HIGHQUAL);
        }
        next += block_shape(format).bytes;
    }
}

}  // namespace kiln::formats::bc
