// BC1 to BC5, as the Khronos Data Format Specification defines S3TC and RGTC.
#include "formats/bc/decode.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "formats/bytes/byte_reader.h"

namespace kiln::formats::bc {
namespace {

/// Returns the value that lies `step` of `steps` along the way from `from` to `to`.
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

/// Only BC1 has blocks of three colors and a transparent one, which is the hole.
enum class Holes { kNone, kAllowed };

BlockPixels read_colors(Bytes bytes, Holes holes) {
    ByteReader reader(bytes);
    const std::uint32_t first = reader.little_endian(2);
    const std::uint32_t second = reader.little_endian(2);
    std::array<Pixel, 4> palette{from_565(first), from_565(second)};
    if (first > second || holes == Holes::kNone) {
        palette[2] = between(palette[0], palette[1], 1, 3);
        palette[3] = between(palette[0], palette[1], 2, 3);
    } else {
        palette[2] = between(palette[0], palette[1], 1, 2);
    }
    std::uint32_t indices = reader.little_endian(4);
    BlockPixels block;
    for (Pixel& pixel : block) {
        pixel = palette[indices & 3];
        indices >>= 2;
    }
    return block;
}

using Ramp = std::array<std::uint8_t, 8>;

/// The ends run from 0 to `most`. With 5 steps, the last two values are the least and the greatest.
Ramp make_ramp(int first, int second, int most, int steps) {
    const auto at = [&](int step) {
        const int sum = first * (steps - step) + second * step;
        return static_cast<std::uint8_t>((sum * 255 + most * steps / 2) / (most * steps));
    };
    Ramp ramp{at(0), at(steps), 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step) {
        ramp[step + 1] = at(step);
    }
    return ramp;
}

Ramp unsigned_ramp(std::uint8_t first, std::uint8_t second) {
    return make_ramp(first, second, 255, first > second ? 7 : 5);
}

/// Both -128 and -127 stand for -1.
Ramp signed_ramp(std::uint8_t first, std::uint8_t second) {
    const int from = first ^ 0x80;
    const int to = second ^ 0x80;
    return make_ramp(std::max(from - 1, 0), std::max(to - 1, 0), 254, from > to ? 7 : 5);
}

using RampMaker = Ramp (*)(std::uint8_t, std::uint8_t);

BlockPixels with_channel(BlockPixels block, std::uint8_t Pixel::* channel, Bytes bytes,
                         RampMaker make) {
    ByteReader reader(bytes);
    const std::uint8_t first = reader.byte();
    const Ramp ramp = make(first, reader.byte());
    std::uint64_t indices = 0;
    std::memcpy(&indices, reader.take(6).data(), 6);
    for (Pixel& pixel : block) {
        pixel.*channel = ramp[indices & 7];
        indices >>= 3;
    }
    return block;
}

BlockPixels opaque_black() {
    BlockPixels block;
    block.fill({0, 0, 0, 255});
    return block;
}

}  // namespace

BlockPixels decode_bc1(Bytes block) { return read_colors(block, Holes::kAllowed); }

BlockPixels decode_bc2(Bytes block) {
    BlockPixels pixels = read_colors(block.subspan(8), Holes::kNone);
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        const int nibble = std::to_integer<int>(block[at / 2]) >> at % 2 * 4 & 15;
        pixels[at].alpha = static_cast<std::uint8_t>(nibble * 17);
    }
    return pixels;
}

BlockPixels decode_bc3(Bytes block) {
    return with_channel(read_colors(block.subspan(8), Holes::kNone), &Pixel::alpha, block,
                        unsigned_ramp);
}

BlockPixels decode_bc4(Bytes block) {
    return with_channel(opaque_black(), &Pixel::red, block, unsigned_ramp);
}

BlockPixels decode_bc5(Bytes block) {
    return with_channel(decode_bc4(block), &Pixel::green, block.subspan(8), unsigned_ramp);
}

BlockPixels decode_signed_bc4(Bytes block) {
    return with_channel(opaque_black(), &Pixel::red, block, signed_ramp);
}

BlockPixels decode_signed_bc5(Bytes block) {
    return with_channel(decode_signed_bc4(block), &Pixel::green, block.subspan(8), signed_ramp);
}

}  // namespace kiln::formats::bc
