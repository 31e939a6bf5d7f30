#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>

#include "formats/pack/piecewise.h"
#include "pipeline/kinds/texture/texel.h"
#include "pipeline/os/spent_memory.h"

namespace kiln::pipeline {

/// Returns an image in another type of pixel. Color is sRGB in bytes, and linear in the others. It
/// frees the original piece by piece as the result grows.
template <class To, class From>
formats::BasicImage<To> convert_image(formats::BasicImage<From> image, TextureUsage usage) {
    if constexpr (std::is_same_v<To, From>) {
        return image;
    } else {
        const TexelCodec& codec = codec_for(usage);
        formats::BasicImage<To> converted{image.width, image.height};
        converted.pixels.reserve(image.pixels.size());
        formats::for_each_piece(image.bytes(), [&](Bytes piece) {
            const std::size_t first = converted.pixels.size();
            converted.pixels.resize(first + piece.size() / sizeof(From));
            for (std::size_t at = first; at < converted.pixels.size(); ++at) {
                codec.write(codec.read(image.pixels[at]), converted.pixels[at]);
            }
            os::release_spent(piece);
        });
        return converted;
    }
}

/// Converts each level likewise.
template <class To, class From>
Layers<To> convert_layers(Layers<From> layers, TextureUsage usage) {
    Layers<To> converted(layers.size());
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        for (auto& [number, image] : layers[layer]) {
            converted[layer][number] = convert_image<To>(std::move(image), usage);
        }
    }
    return converted;
}

}  // namespace kiln::pipeline
