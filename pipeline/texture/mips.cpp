// A box filter that is exact for odd sizes too: each texel averages the area that it covers. Levels
// are made from one another in floating point, so that rounding does not add up.
#include "pipeline/texture/mips.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "kiln/texture.h"

namespace kiln::pipeline {
namespace {

using formats::Image;
using formats::Pixel;

/// Values that can be averaged. For colour, the first three are light times `weight_of` the alpha.
using Texel = std::array<float, 4>;

/// Not quite 0 for a clear pixel, so that an area that is all clear keeps its colour.
float weight_of(float alpha) { return alpha + 1e-6F; }

std::uint8_t to_byte(float value) {
    return static_cast<std::uint8_t>(std::clamp(value * 255 + 0.5F, 0.0F, 255.0F));
}

class SrgbTables {
public:
    SrgbTables() {
        for (int value = 0; value < 256; ++value) {
            light_[value] = static_cast<float>(formats::srgb_to_linear(value / 255.0));
            limits_[value] = static_cast<float>(formats::srgb_to_linear((value + 0.5) / 255));
        }
        std::uint8_t value = 0;
        for (std::size_t step = 0; step <= kSteps; ++step) {
            if (limits_[value] <= static_cast<float>(step) / kSteps) {
                ++value;
            }
            starts_[step] = value;
        }
    }

    float to_light(std::uint8_t value) const { return light_[value]; }

    std::uint8_t to_srgb(float light) const {
        const float bounded = std::clamp(light, 0.0F, 1.0F);
        const std::uint8_t start = starts_[static_cast<std::size_t>(bounded * kSteps)];
        return limits_[start] <= bounded ? start + 1 : start;
    }

private:
    /// So many that no step of light holds two limits.
    static constexpr std::size_t kSteps = 4096;

    std::array<float, 256> light_{};
    std::array<float, 256> limits_{};  ///< The light at which each value rounds up to the next.
    std::array<std::uint8_t, kSteps + 1> starts_{};
};

const SrgbTables& srgb_tables() {
    static const SrgbTables kTables;
    return kTables;
}

Texel to_texel(Pixel pixel, TextureUsage usage, const SrgbTables& srgb) {
    const auto number = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
    const float alpha = number(pixel.alpha);
    if (usage != TextureUsage::kColor) {
        return {number(pixel.red), number(pixel.green), number(pixel.blue), alpha};
    }
    const float weight = weight_of(alpha);
    return {srgb.to_light(pixel.red) * weight, srgb.to_light(pixel.green) * weight,
            srgb.to_light(pixel.blue) * weight, alpha};
}

Pixel to_normal_pixel(const Texel& texel) {
    const float x = texel[0] - 0.5F;
    const float y = texel[1] - 0.5F;
    const float z = texel[2] - 0.5F;
    const float diameter = 2 * std::sqrt(x * x + y * y + z * z);
    if (diameter < 0.01F) {
        return {128, 128, 255, to_byte(texel[3])};
    }
    return {to_byte(x / diameter + 0.5F), to_byte(y / diameter + 0.5F),
            to_byte(z / diameter + 0.5F), to_byte(texel[3])};
}

Pixel to_pixel(const Texel& texel, TextureUsage usage, const SrgbTables& srgb) {
    if (usage == TextureUsage::kNormal) {
        return to_normal_pixel(texel);
    }
    if (usage == TextureUsage::kData) {
        return {to_byte(texel[0]), to_byte(texel[1]), to_byte(texel[2]), to_byte(texel[3])};
    }
    const float weight = weight_of(texel[3]);
    return {srgb.to_srgb(texel[0] / weight), srgb.to_srgb(texel[1] / weight),
            srgb.to_srgb(texel[2] / weight), to_byte(texel[3])};
}

/// The shares of up to three texels in a row or column, from `2 * index` on.
struct Footprint {
    std::size_t count = 0;
    std::array<float, 3> shares{};
};

Footprint footprint(std::uint32_t side, std::uint32_t index) {
    if (side == 1) {
        return {1, {1}};
    }
    if (side % 2 == 0) {
        return {2, {0.5F, 0.5F}};
    }
    const auto share = [&](std::uint32_t part) {
        return static_cast<float>(part) / static_cast<float>(side);
    };
    return {3, {share(side / 2 - index), share(side / 2), share(index + 1)}};
}

void add_share(Texel& sum, const Texel& texel, float share) {
    for (std::size_t channel = 0; channel < sum.size(); ++channel) {
        sum[channel] += texel[channel] * share;
    }
}

struct Level {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Texel> texels;
};

/// `texel_at` takes an index into the larger level.
template <class TexelAt>
Level halve(std::uint32_t width, std::uint32_t height, const TexelAt& texel_at) {
    Level half{mip_side(width, 1), mip_side(height, 1), {}};
    half.texels.reserve(std::size_t{half.width} * half.height);
    for (std::uint32_t y = 0; y < half.height; ++y) {
        const Footprint rows = footprint(height, y);
        for (std::uint32_t x = 0; x < half.width; ++x) {
            const Footprint columns = footprint(width, x);
            Texel sum{};
            for (std::size_t row = 0; row < rows.count; ++row) {
                const std::size_t first = (std::size_t{y} * 2 + row) * width + std::size_t{x} * 2;
                for (std::size_t column = 0; column < columns.count; ++column) {
                    add_share(sum, texel_at(first + column),
                              rows.shares[row] * columns.shares[column]);
                }
            }
            half.texels.push_back(sum);
        }
    }
    return half;
}

}  // namespace

void make_mips(const Image& top, TextureUsage usage,
               const std::function<void(const Image&)>& take) {
    const SrgbTables& srgb = srgb_tables();
    const auto top_texel = [&](std::size_t index) {
        return to_texel(top.pixels[index], usage, srgb);
    };
    Level level{top.width, top.height, {}};
    while (level.width > 1 || level.height > 1) {
        const auto level_texel = [&](std::size_t index) { return level.texels[index]; };
        level = level.texels.empty() ? halve(level.width, level.height, top_texel)
                                     : halve(level.width, level.height, level_texel);
        Image image = formats::make_image(level.width, level.height);
        std::ranges::transform(level.texels, image.pixels.begin(),
                               [&](const Texel& texel) { return to_pixel(texel, usage, srgb); });
        take(image);
    }
}

}  // namespace kiln::pipeline
