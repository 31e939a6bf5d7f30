#include "formats/pixels/halves.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/packing.hpp>

#include "formats/image/image.h"

namespace kiln::formats {
namespace {

constexpr std::uint16_t kHalfOne = 0x3c00;
constexpr std::uint16_t kHalfInfinity = 0x7c00;

/// A byte for each half float from 0 to 1.
using ByteTable = std::array<std::uint8_t, kHalfOne + 1>;

ByteTable make_byte_table(double (*curve)(double)) {
    ByteTable table{};
    for (std::uint16_t half = 0; half <= kHalfOne; ++half) {
        table[half] =
            static_cast<std::uint8_t>(std::lround(curve(glm::unpackHalf1x16(half)) * 255));
    }
    return table;
}

/// The bits past those of infinity are NaN or negative.
std::uint8_t byte_in(const ByteTable& table, std::uint16_t half) {
    return half > kHalfInfinity ? 0 : table[std::min(half, kHalfOne)];
}

}  // namespace

HalfPixel to_halves(FloatPixel pixel) {
    const auto half = [](float value) {
        return glm::packHalf1x16(
            std::isnan(value) ? 0 : std::clamp(value, -kLargestHalf, kLargestHalf));
    };
    return {half(pixel.red), half(pixel.green), half(pixel.blue), half(pixel.alpha)};
}

FloatPixel from_halves(HalfPixel pixel) {
    return {glm::unpackHalf1x16(pixel.red), glm::unpackHalf1x16(pixel.green),
            glm::unpackHalf1x16(pixel.blue), glm::unpackHalf1x16(pixel.alpha)};
}

Pixel to_bytes(HalfPixel pixel, TextureUsage usage) {
    static const ByteTable kSrgb = make_byte_table(linear_to_srgb);
    static const ByteTable kLinear = make_byte_table([](double value) { return value; });
    const ByteTable& colors = usage == TextureUsage::kColor ? kSrgb : kLinear;
    return {byte_in(colors, pixel.red), byte_in(colors, pixel.green), byte_in(colors, pixel.blue),
            byte_in(kLinear, pixel.alpha)};
}

}  // namespace kiln::formats
