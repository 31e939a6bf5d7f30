// BC1 and BC3 to BC5, as the Khronos Data Format Specification defines S3TC and RGTC.
#include "formats/bc/decode.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "formats/bytes/byte_reader.h"

namespace kiln::formats {
namespace {

using Block = std::array<Pixel, 16>;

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

void read_colors(ByteReader& reader, PixelFormat format, Block& block) {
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

void read_channel(ByteReader& reader, std::uint8_t Pixel::* channel, Block& block) {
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

Block read_block(ByteReader& reader, PixelFormat format) {
    Block block;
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

void place_block(const Block& block, std::uint32_t left, std::uint32_t top, Image& image) {
    const std::uint32_t width = std::min(4U, image.width - left);
    for (std::size_t y = 0; y < std::min(4U, image.height - top); ++y) {
        std::copy_n(&block[y * 4], width, &image.row(top + y)[left]);
    }
}

}  // namespace

Image decode_pixels(const Mip& mip, PixelFormat format) {
    Image image = make_image(mip.width, mip.height);
    ByteReader reader(mip.bytes);
    if (format == PixelFormat::kRgba8) {
        const Bytes pixels = reader.take(image.bytes().size());
        std::memcpy(image.pixels.data(), pixels.data(), pixels.size());
        return image;
    }
    for (std::uint32_t y = 0; y < image.height; y += 4) {
        for (std::uint32_t x = 0; x < image.width; x += 4) {
            place_block(read_block(reader, format), x, y, image);
        }
    }
    return image;
}

}  // namespace kiln::formats
