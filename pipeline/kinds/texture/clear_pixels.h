// Finds transparency, and changes the color of transparent pixels as `premultiply` and `bleed` ask.
// `P` is `Pixel` or `HalfPixel`.
#pragma once

#include <algorithm>

#include "pipeline/kinds/texture/texel.h"

namespace kiln::pipeline {

/// Multiplies color by alpha. It works in linear color, as a GPU does when it blends an sRGB
/// texture.
template <class P>
void premultiply(formats::BasicImage<P>& image, TextureUsage usage) {
    const TexelCodec& codec = codec_for(usage);
    for (P& pixel : image.pixels) {
        const Texel texel = codec.read(pixel);
        codec.write(texel * Texel{texel[3], texel[3], texel[3], 1}, pixel);
    }
}

/// Gives each transparent pixel the color of the nearest visible one, in one sweep down and one up.
template <class P>
void bleed(formats::BasicImage<P>& image) {
    constexpr std::uint16_t kFar = 0xfff0;
    std::vector<P>& pixels = image.pixels;
    std::vector<std::uint16_t> distances(pixels.size());
    std::ranges::transform(pixels, distances.begin(),
                           [&](P it) { return it.alpha > 0 ? 0 : kFar; });
    const auto take_if_nearer = [&](std::size_t at, std::size_t from) {
        if (distances[from] + 1 < distances[at]) {
            distances[at] = distances[from] + 1;
            pixels[at] = {pixels[from].red, pixels[from].green, pixels[from].blue, 0};
        }
    };
    const std::size_t width = image.width;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        take_if_nearer(at, at % width > 0 ? at - 1 : at);
        take_if_nearer(at, at >= width ? at - width : at);
    }
    for (std::size_t at = pixels.size(); at-- > 0;) {
        take_if_nearer(at, at % width + 1 < width ? at + 1 : at);
        take_if_nearer(at, at + width < pixels.size() ? at + width : at);
    }
}

/// Returns whether any pixel is less than opaque.
inline bool has_transparency(const formats::Image& image) { return !formats::is_opaque(image); }

inline bool has_transparency(const HalfImage& image) {
    return std::ranges::any_of(image.pixels,
                               [](HalfPixel it) { return TexelCodec::read(it)[3] < 0.998F; });
}

template <class P>
bool has_transparency(const Layers<P>& layers) {
    return std::ranges::any_of(layers, [](const Levels<P>& levels) {
        return std::ranges::any_of(levels,
                                   [](const auto& it) { return has_transparency(it.second); });
    });
}

}  // namespace kiln::pipeline
