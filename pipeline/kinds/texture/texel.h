// Pixels as numbers that can be averaged: linear color, and all else as it is stored.
#pragma once

#include <array>

#include "formats/image/image.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {

using Texel [[gnu::vector_size(16)]] = float;

class TexelCodec {
public:
    explicit TexelCodec(TextureUsage usage);

    Texel read(formats::Pixel it) const {
        return Texel{color_[it.red], color_[it.green], color_[it.blue], number_[it.alpha]};
    }
    static Texel read(formats::FloatPixel it) { return Texel{it.red, it.green, it.blue, it.alpha}; }

    void write(Texel texel, formats::Pixel& pixel) const {
        using Steps [[gnu::vector_size(16)]] = int;
        texel = texel > 0 ? texel : 0;
        texel = texel < 1 ? texel : 1;
        const Steps steps = __builtin_convertvector(texel * kSteps, Steps);
        const auto byte = [&](int channel) {
            const std::uint8_t start = starts_[steps[channel]];
            return static_cast<std::uint8_t>(start + (limits_[start] <= texel[channel] ? 1 : 0));
        };
        const Steps rounded = __builtin_convertvector(texel * 255 + 0.5F, Steps);
        pixel = {byte(0), byte(1), byte(2), static_cast<std::uint8_t>(rounded[3])};
    }
    static void write(Texel texel, formats::FloatPixel& pixel) {
        pixel = {texel[0], texel[1], texel[2], texel[3]};
    }

private:
    /// So many that no step holds two limits.
    static constexpr int kSteps = 4096;

    std::array<float, 256> color_{};
    std::array<float, 256> number_{};
    std::array<float, 256> limits_{};  ///< From which each byte rounds up to the next.
    std::array<std::uint8_t, kSteps + 1> starts_{};
};

/// Returns the shared codec of a usage.
const TexelCodec& codec_for(TextureUsage usage);

/// Returns an image as floats, in linear color if its usage is color.
formats::FloatImage to_floats(const formats::Image& image, TextureUsage usage);

}  // namespace kiln::pipeline
