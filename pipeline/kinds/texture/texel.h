// Converts pixels to and from floats that can be averaged. Color becomes linear, and data and
// normals stay as they are stored.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "formats/image/image.h"
#include "formats/image/lanes.h"
#include "kiln/layout/texture.h"
#include "pipeline/kinds/texture/layers.h"

namespace kiln::pipeline {

using Texel = formats::Lanes<float>;

/// Returns the color of one texel with the alpha of another. Assigning to a lane is slower, since
/// the processor then waits to read the whole texel back from memory.
HWY_INLINE Texel with_alpha(const Texel& color, const Texel& alpha) {
    const auto choose = [](std::uint32_t mask, float a, float b) {
        return std::bit_cast<float>((std::bit_cast<std::uint32_t>(a) & mask) |
                                    (std::bit_cast<std::uint32_t>(b) & ~mask));
    };
    return each_lane(choose, formats::Lanes<std::uint32_t>{~0U, ~0U, ~0U, 0}, color, alpha);
}

class TexelCodec {
public:
    explicit TexelCodec(TextureUsage usage);

    HWY_INLINE Texel read(formats::Pixel it) const {
        return Texel{color_[it.red], color_[it.green], color_[it.blue], number_[it.alpha]};
    }

    /// Reads a pixel for filtering, which weights color by alpha.
    HWY_INLINE Texel read_weighted(formats::Pixel it) const {
        return (reds_[it.red] + greens_[it.green] + blues_[it.blue]) * alphas_[it.alpha];
    }

    static HWY_INLINE Texel read(formats::FloatPixel it) {
        return Texel{it.red, it.green, it.blue, it.alpha};
    }
    static HWY_INLINE Texel read(const HalfPixel& it) {
        const auto to_float = [](std::uint32_t half) {
            const float size = std::bit_cast<float>((half & 0x7fff) << 13) * kHalfBias;
            return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | (half & 0x8000) << 16);
        };
        formats::Lanes<std::uint16_t> halves;
        std::memcpy(&halves, &it, sizeof halves);
        return each_lane(to_float, lanes_cast<std::uint32_t>(halves));
    }

    HWY_INLINE void write(const Texel& unclamped, formats::Pixel& pixel) const {
        const Texel texel = lesser(greater(unclamped, Texel{}), Texel::all(1));
        const auto steps = lanes_cast<int>(texel * kSteps);
        const auto byte = [&](int channel) -> std::uint32_t {
            const std::uint8_t start = starts_[steps[channel]];
            return start + (limits_[start] <= texel[channel] ? 1 : 0);
        };
        const auto rounded = lanes_cast<int>(texel * 255 + 0.5F);
        const auto alpha = static_cast<std::uint32_t>(rounded[3]);
        pixel = std::bit_cast<formats::Pixel>(byte(0) | byte(1) << 8 | byte(2) << 16 | alpha << 24);
    }
    static HWY_INLINE void write(const Texel& texel, formats::FloatPixel& pixel) {
        pixel = {texel[0], texel[1], texel[2], texel[3]};
    }

    /// A value that is too large becomes the largest half float.
    static HWY_INLINE void write(const Texel& texel, HalfPixel& pixel) {
        const Texel sizes = each_lane([](float it) { return std::abs(it); }, texel);
        const auto to_half = [](float size, float value) {
            const std::uint32_t sign = std::bit_cast<std::uint32_t>(value) >> 16 & 0x8000;
            return (std::bit_cast<std::uint32_t>(size * (1 / kHalfBias)) + 0x1000) >> 13 | sign;
        };
        const auto halves =
            each_lane(to_half, lesser(sizes, Texel::all(formats::kLargestHalf)), texel);
        pixel = std::bit_cast<HalfPixel>(lanes_cast<std::uint16_t>(halves));
    }

private:
    /// The exponents of a half float and a float differ by this factor.
    static constexpr float kHalfBias = 0x1p112F;

    /// `starts_` divides the range from 0 to 1 into so many steps that none holds two of `limits_`.
    static constexpr int kSteps = 4096;

    std::array<float, 256> color_{};
    std::array<float, 256> number_{};
    std::array<float, 256> limits_{};  ///< The value at which each byte rounds up to the next.
    std::array<std::uint8_t, kSteps + 1> starts_{};

    /// Each byte's part in a weighted texel. Adding these is quicker than moving floats into lanes.
    std::array<Texel, 256> reds_{};
    std::array<Texel, 256> greens_{};
    std::array<Texel, 256> blues_{};
    std::array<Texel, 256> alphas_{};
};

/// Returns the shared codec of a usage.
const TexelCodec& codec_for(TextureUsage usage);

/// Returns the factors by which color is weighted while it is filtered. They are not quite 0 for a
/// clear pixel, so that an area that is all clear keeps its color.
HWY_INLINE Texel weights_of(const Texel& texel) {
    return with_alpha(greater(Texel{}, Texel::all(texel[3])) + 1e-6F, Texel::all(1));
}

/// Scales a normal, which is stored from 0 to 1, to a length of 1.
HWY_INLINE Texel unit_normal(const Texel& texel) {
    const Texel vector = texel - 0.5F;
    const Texel squares = vector * vector;
    const float diameter = 2 * std::sqrt(squares[0] + squares[1] + squares[2]);
    if (diameter < 0.01F) {
        return with_alpha({0.5F, 0.5F, 1}, texel);
    }
    return with_alpha(vector / diameter + 0.5F, texel);
}

/// Reads pixels for filtering, which weights color by alpha.
template <class P>
HWY_FLATTEN void read_weighted(std::span<const P> pixels, TextureUsage usage,
                               std::span<Texel> texels) {
    const TexelCodec& codec = codec_for(usage);
    [[maybe_unused]] const bool is_color = usage == TextureUsage::kColor;
    std::ranges::transform(pixels, texels.begin(), [&](const P& pixel) {
        if constexpr (std::is_same_v<P, formats::Pixel>) {
            return codec.read_weighted(pixel);
        } else {
            const Texel texel = codec.read(pixel);
            return is_color ? texel * weights_of(texel) : texel;
        }
    });
}

/// Writes filtered texels. Color loses its weight again, and normals get their length back.
template <class P>
HWY_FLATTEN void write_weighted(std::span<const Texel> texels, TextureUsage usage,
                                std::span<P> pixels) {
    const TexelCodec& codec = codec_for(usage);
    // Dividing and rounding in one loop would be one long chain of waits for each texel.
    std::array<Texel, 64> plain;
    for (std::size_t first = 0; first < texels.size(); first += plain.size()) {
        auto part = texels.subspan(first, std::min(plain.size(), texels.size() - first));
        const auto apply = [&](const auto& change) {
            std::ranges::transform(part, plain.begin(), change);
            part = std::span(plain).first(part.size());
        };
        if (usage == TextureUsage::kColor) {
            apply([](const Texel& texel) { return texel / weights_of(texel); });
        } else if (usage != TextureUsage::kData) {
            apply([](const Texel& texel) { return unit_normal(texel); });
        }
        for (std::size_t x = 0; x < part.size(); ++x) {
            codec.write(part[x], pixels[first + x]);
        }
    }
}

}  // namespace kiln::pipeline
