#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <vector>

#include "formats/image/image.h"
#include "formats/pixels/halves.h"
#include "pipeline/kinds/texture/spec/cell_size.h"

namespace kiln::pipeline {

// No format that a pack holds is more precise than half floats.
using formats::HalfPixel;
using HalfImage = formats::BasicImage<HalfPixel>;

/// One image's levels by their numbers: level 0, and any mips that are given.
template <class P>
using Levels = std::map<std::size_t, formats::BasicImage<P>>;

/// The layers of an array, the faces of a cube map, or the one image of a 2D texture.
template <class P>
using Layers = std::vector<Levels<P>>;

template <class P>
Extent extent_of(const formats::BasicImage<P>& image) {
    return {image.width, image.height};
}

/// Returns the size of level 0.
template <class P>
Extent extent_of(const Layers<P>& layers) {
    return extent_of(layers.at(0).at(0));
}

/// Returns the number of the mip that is 1×1.
inline std::size_t last_mip_of(Extent size) {
    return static_cast<std::size_t>(std::bit_width(std::max(size.width, size.height))) - 1;
}

/// Makes each image a layer without mips.
template <class P>
Layers<P> as_layers(std::vector<formats::BasicImage<P>> images) {
    Layers<P> layers(images.size());
    for (std::size_t layer = 0; layer < images.size(); ++layer) {
        layers[layer][0] = std::move(images[layer]);
    }
    return layers;
}

template <class P>
Layers<P> as_layers(formats::BasicImage<P> image) {
    Layers<P> layers(1);
    layers[0][0] = std::move(image);
    return layers;
}

}  // namespace kiln::pipeline
