// BC1 and BC3 to BC5, as the Khronos Data Format Specification defines S3TC and RGTC.
#include "formats/bc/decode.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "formats/bytes/byte_reader.h"

namespace kiln::formats::bc {
namespace {

/// The value `step` of `steps` along the way from `from` to `to`.
std::uint8_t between(int from, int to, int step, int steps) {
    return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

Pixel between(Pixel from, Pixel to, int step, int steps) {
    return {between(from.red, to.red, step, steps), between(from.green, to.green, step, steps),
            between(from.blue, to.blue, step, steps), 255};
}

Pixel from_565(std::uint32_t color) {
    const auto widen = [](std::uint32_t value, int bits) {
        return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
    };
    return {widen(color >> 11, 5), widen(color >> 5 & 63, 6), widen(color & 31, 5), 255};
}

void read_colors(ByteReader& reader, PixelFormat format, BlockPixels& block) {
    const std::uint32_t first = reader.little_endian(2);
    const std::uint32_t second = reader.little_endian(2);
    std::array<Pixel, 4> palette{from_565(first), from_565(second)};
    if (first > second || format == PixelFormat::kBc3) {
        palette[2] = between(palette[0], palette[1], 1, 3);
        palette[3] = between(palette[0], palette[1], 2, 3);
    } else {
        palette[2] = between(palette[0], palette[1], 1, 2);
    }
    std::uint32_t indices = reader.little_endian(4);
    for (Pixel& pixel : block) {
        const Pixel color = palette[indices & 3];
        pixel = {color.red, color.green, color.blue, std::min(pixel.alpha, color.alpha)};
        indices >>= 2;
    }
}

void read_channel(ByteReader& reader, std::uint8_t Pixel::* channel, BlockPixels& block) {
    const std::uint8_t first = reader.byte();
    const std::uint8_t second = reader.byte();
    std::array<std::uint8_t, 8> palette{first, second, 0, 0, 0, 0, 0, 255};
    const int steps = first > second ? 7 : 5;
    for (int step = 1; step < steps; ++step) {
        palette[step + 1] = between(first, second, step, steps);
    }
    std::uint64_t indices = 0;
    std::memcpy(&indices, reader.take(6).data(), 6);
    for (Pixel& pixel : block) {
        pixel.*channel = palette[indices & 7];
        indices >>= 3;
    }
}

}  // namespace

BlockPixels decode_block(Bytes bytes, PixelFormat format) {
    ByteReader reader(bytes);
    BlockPixels block;
    block.fill({0, 0, 0, 255});
    if (format == PixelFormat::kBc3) {
        read_channel(reader, &Pixel::alpha, block);
    }
    if (format == PixelFormat::kBc1 || format == PixelFormat::kBc3) {
        read_colors(reader, format, block);
    } else {
        read_channel(reader, &Pixel::red, block);
    }
    if (format == PixelFormat::kBc5) {
        read_channel(reader, &Pixel::green, block);
    }
    return block;
}

}  // namespace kiln::formats::bc
