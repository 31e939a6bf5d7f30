// Each picks the reader by the file's content, and throws `FormatError`.
#pragma once

#include <functional>

#include "formats/image/image.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {

struct ImageRequest {
    /// Colour comes out as sRGB in bytes, and as linear light in floats.
    TextureUsage usage = TextureUsage::kColor;

    /// Whether values outside 0 to 1 are cut off to fit a byte, instead of being refused.
    bool cuts_off = false;

    /// Is told the number of pixels before memory is taken for them.
    std::function<void(std::size_t)> announce = [](std::size_t) {};
};

formats::Image read_image(Bytes file, const ImageRequest& request);

/// Keeps all the bits that the file has.
formats::FloatImage read_float_image(Bytes file, const ImageRequest& request);

}  // namespace kiln::pipeline
