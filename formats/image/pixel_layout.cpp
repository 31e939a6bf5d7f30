#include "formats/image/pixel_layout.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

std::uint32_t bits_in(Bytes pixel, BitField field) {
    std::uint64_t bits = 0;
    const Bytes rest = pixel.subspan(field.first / 8);
    std::memcpy(&bits, rest.data(), std::min(rest.size(), sizeof bits));
    return static_cast<std::uint32_t>(bits >> field.first % 8 & ((1ULL << field.count) - 1));
}

/// The floats of 16, 11 and 10 bits all have an exponent of 5 bits.
float small_float(std::uint32_t bits, int count) {
    const int mantissa_bits = std::min(count, 15) - 5;
    const std::uint32_t one = 1U << mantissa_bits;
    const auto exponent = static_cast<int>(bits >> mantissa_bits & 31);
    const float sign = bits >> 15 != 0 ? -1.0F : 1.0F;
    if (exponent == 31) {
        return bits % one == 0 ? sign * std::numeric_limits<float>::infinity()
                               : std::numeric_limits<float>::quiet_NaN();
    }
    const std::uint32_t mantissa = bits % one + (exponent > 0 ? one : 0);
    return sign *
           std::ldexp(static_cast<float>(mantissa), std::max(exponent, 1) - 15 - mantissa_bits);
}

float channel_value(Bytes pixel, const PixelLayout& layout, std::size_t channel) {
    const BitField field = layout.fields[channel];
    if (field.count == 0) {
        return channel == 3 ? 1 : 0;
    }
    const std::uint32_t bits = bits_in(pixel, field);
    const auto steps = static_cast<double>(1ULL << field.count);
    switch (layout.type) {
        case NumberType::kSigned: {
            const double value = bits < steps / 2 ? bits : bits - steps;
            return static_cast<float>(std::max(value / std::max(steps / 2 - 1, 1.0), -1.0) / 2 +
                                      0.5);
        }
        case NumberType::kFloat:
            return field.count == 32 ? std::bit_cast<float>(bits) : small_float(bits, field.count);
        case NumberType::kSharedExponent:
            return std::ldexp(static_cast<float>(bits),
                              static_cast<int>(bits_in(pixel, {27, 5})) - 24);
        default: return static_cast<float>(bits / (steps - 1));
    }
}

std::uint8_t nearest_byte(float value) {
    return static_cast<std::uint8_t>(std::lrint(value * 255));
}

}  // namespace

PixelLayout layout_of_masks(std::uint32_t pixel_bits, const std::array<std::uint32_t, 4>& masks) {
    PixelLayout layout{pixel_bits / 8};
    for (std::size_t channel = 0; channel < masks.size(); ++channel) {
        const std::uint32_t mask = masks[channel];
        const int first = mask == 0 ? 0 : std::countr_zero(mask);
        const int count = std::popcount(mask);
        if (std::countr_one(mask >> first) != count ||
            std::cmp_greater(first + count, pixel_bits)) {
            throw_damaged("its channel masks do not fit its pixels");
        }
        layout.fields[channel] = {static_cast<std::uint8_t>(first),
                                  static_cast<std::uint8_t>(count)};
    }
    return layout;
}

void unpack_pixels(Bytes stored, const PixelLayout& layout, std::span<FloatPixel> into) {
    for (std::size_t at = 0; at < into.size(); ++at) {
        const Bytes pixel = stored.subspan(at * layout.size, layout.size);
        into[at] = {channel_value(pixel, layout, 0), channel_value(pixel, layout, 1),
                    channel_value(pixel, layout, 2), channel_value(pixel, layout, 3)};
    }
}

void unpack_pixels(Bytes stored, const PixelLayout& layout, std::span<Pixel> into) {
    constexpr std::array kChannels{&Pixel::red, &Pixel::green, &Pixel::blue, &Pixel::alpha};
    for (std::size_t channel = 0; channel < kChannels.size(); ++channel) {
        const BitField field = layout.fields[channel];
        const bool is_byte =
            layout.type == NumberType::kUnsigned && field.count == 8 && field.first % 8 == 0;
        for (std::size_t at = 0; at < into.size(); ++at) {
            const Bytes pixel = stored.subspan(at * layout.size, layout.size);
            into[at].*kChannels[channel] =
                is_byte ? std::to_integer<std::uint8_t>(pixel[field.first / 8])
                        : nearest_byte(channel_value(pixel, layout, channel));
        }
    }
}

}  // namespace kiln::formats
