#include "formats/bc/encode.h"

#include <stb/stb_dxt.h>

#include <algorithm>
#include <array>

#include "kiln/texture.h"

namespace kiln::formats {
namespace {

/// 4×4 pixels, with the first `channels` of each. A block past an edge repeats that edge.
std::array<unsigned char, 64> gather_block(const Image& image, std::uint32_t left,
                                           std::uint32_t top, std::size_t channels) {
    std::array<unsigned char, 64> block{};
    unsigned char* next = block.data();
    for (std::uint32_t y = top; y < top + 4; ++y) {
        const std::span<const Pixel> row = image.row(std::min(y, image.height - 1));
        for (std::uint32_t x = left; x < left + 4; ++x) {
            const Pixel pixel = row[std::min(x, image.width - 1)];
            const std::array values{pixel.red, pixel.green, pixel.blue, pixel.alpha};
            next = std::copy_n(values.begin(), channels, next);
        }
    }
    return block;
}

void encode_block(const Image& image, std::uint32_t x, std::uint32_t y, PixelFormat format,
                  unsigned char* into) {
    if (format == PixelFormat::kBc4) {
        stb_compress_bc4_block(into, gather_block(image, x, y, 1).data());
    } else if (format == PixelFormat::kBc5) {
        stb_compress_bc5_block(into, gather_block(image, x, y, 2).data());
    } else {
        const int with_alpha = format == PixelFormat::kBc3 ? 1 : 0;
        stb_compress_dxt_block(into, gather_block(image, x, y, 4).data(), with_alpha,
                               STB_DXT_HIGHQUAL);
    }
}

}  // namespace

Buffer encode_pixels(const Image& image, PixelFormat format) {
    if (format == PixelFormat::kRgba8) {
        return {image.bytes().begin(), image.bytes().end()};
    }
    Buffer blocks(mip_size(format, image.width, image.height));
    const std::size_t block_size = mip_size(format, 4, 4);
    auto* next = reinterpret_cast<unsigned char*>(blocks.data());
    for (std::uint32_t y = 0; y < image.height; y += 4) {
        for (std::uint32_t x = 0; x < image.width; x += 4) {
            encode_block(image, x, y, format, next);
            next += block_size;
        }
    }
    return blocks;
}

}  // namespace kiln::formats
