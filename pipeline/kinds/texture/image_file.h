// Each function picks the reader by the file's content, and throws `FormatError`.
#pragma once

#include <functional>

#include "formats/image/image.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {

struct ImageRequest {
    /// Color comes out as sRGB in bytes, and as linear color in floats.
    TextureUsage usage = TextureUsage::kColor;

    /// Whether values outside 0 to 1 are cut off to fit a byte, instead of being refused.
    bool cuts_off = false;

    /// The reader calls this with the number of pixels before it takes memory for them.
    std::function<void(std::size_t)> announce = [](std::size_t) {};
};

/// Reads an image with 8 bits a channel.
formats::Image read_image(Bytes file, const ImageRequest& request);

/// Reads an image with all the precision that the file has.
formats::FloatImage read_float_image(Bytes file, const ImageRequest& request);

}  // namespace kiln::pipeline
