// What rules can ask to be done about transparency, to pictures of `Pixel` or `FloatPixel`.
#pragma once

#include <algorithm>
#include <cmath>

#include "pipeline/texture/texel.h"

namespace kiln::pipeline {

template <class P>
float alpha_of(P pixel) {
    return std::is_same_v<P, formats::Pixel> ? static_cast<float>(pixel.alpha) / 255
                                             : static_cast<float>(pixel.alpha);
}

/// The share of the pixels that pass an alpha test.
template <class P>
double coverage_of(const formats::Picture<P>& picture, float threshold) {
    const auto passes = [&](P pixel) { return alpha_of(pixel) >= threshold; };
    return static_cast<double>(std::ranges::count_if(picture.pixels, passes)) /
           static_cast<double>(picture.pixels.size());
}

/// Bends the alphas between 0 and 1 so that about this share of them pass the test. After Castaño,
/// "Computing Alpha Mipmaps", 2010.
template <class P>
void keep_coverage(formats::Picture<P>& picture, float threshold, double coverage) {
    const auto step_of = [](P pixel) {
        return std::lround(std::clamp(alpha_of(pixel), 0.0F, 1.0F) * 255);
    };
    std::array<double, 257> passing{};  // If the test were for each step.
    for (const P pixel : picture.pixels) {
        ++passing[step_of(pixel)];
    }
    const double wanted = coverage * static_cast<double>(picture.pixels.size());
    const auto own = std::clamp(static_cast<int>(std::ceil(threshold * 255)), 1, 255);
    const auto cost = [&](int step) {
        return std::pair(std::abs(passing[step] - wanted), std::abs(step - own));
    };
    int best = 255;
    for (int step = 254; step > 0; --step) {
        passing[step] += passing[step + 1];
        best = cost(step) < cost(best) ? step : best;
    }
    for (P& pixel : picture.pixels) {
        const long step = step_of(pixel);
        const long bent = step < best ? step * own / best
                                      : 255 - (255 - step) * (255 - own) / std::max(255 - best, 1);
        pixel.alpha = static_cast<decltype(pixel.alpha)>(
            static_cast<float>(bent) / (std::is_same_v<P, formats::Pixel> ? 1 : 255));
    }
}

/// Colour is multiplied as light, which is how a graphics card blends an sRGB texture.
template <class P>
void premultiply(formats::Picture<P>& picture, TextureUsage usage) {
    const TexelCodec& codec = codec_for(usage);
    for (P& pixel : picture.pixels) {
        const Texel texel = codec.read(pixel);
        codec.write(texel * Texel{texel[3], texel[3], texel[3], 1}, pixel);
    }
}

/// Gives each clear pixel the colour of the nearest that is not, in one sweep down and one up.
template <class P>
void bleed(formats::Picture<P>& picture) {
    constexpr std::uint16_t kFar = 0xfff0;
    std::vector<P>& pixels = picture.pixels;
    std::vector<std::uint16_t> distances(pixels.size());
    std::ranges::transform(pixels, distances.begin(),
                           [&](P it) { return it.alpha > 0 ? 0 : kFar; });
    const auto take_if_nearer = [&](std::size_t at, std::size_t from) {
        if (distances[from] + 1 < distances[at]) {
            distances[at] = distances[from] + 1;
            pixels[at] = {pixels[from].red, pixels[from].green, pixels[from].blue, 0};
        }
    };
    const std::size_t width = picture.width;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        take_if_nearer(at, at % width > 0 ? at - 1 : at);
        take_if_nearer(at, at >= width ? at - width : at);
    }
    for (std::size_t at = pixels.size(); at-- > 0;) {
        take_if_nearer(at, at % width + 1 < width ? at + 1 : at);
        take_if_nearer(at, at + width < pixels.size() ? at + width : at);
    }
}

}  // namespace kiln::pipeline
