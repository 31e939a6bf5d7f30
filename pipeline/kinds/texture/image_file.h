// Each function picks the reader by the file's content, and throws `FormatError`.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/image/image.h"
#include "formats/stored_texture/stored_texture.h"
#include "kiln/layout/texture.h"
#include "pipeline/kinds/texture/layers.h"

namespace kiln::pipeline {

struct ImageRequest {
    /// Color comes out as sRGB in bytes, and as linear color in floats.
    TextureUsage usage = TextureUsage::kColor;

    /// Whether values outside 0 to 1 are clamped to fit a byte, instead of being refused.
    bool cuts_off = false;

    /// Whether a PNG, a WebP or a JPEG is turned upright as its Exif data says. Tiled ignores that,
    /// so a map's tiles are cut from the pixels as they are stored.
    bool applies_exif = true;

    /// The reader calls this with the number of pixels before it takes memory for them.
    std::function<void(std::size_t)> announce = [](std::size_t) {};

    /// The reader calls this with a sentence on each thing in the file that the result lacks.
    std::function<void(const std::string&)> warn = [](const std::string&) {};
};

/// Returns whether the file stores floats, which may lie outside 0 to 1. It reads only the header.
bool holds_floats(Bytes file);

/// Reads an image with 8 bits a channel. Of a DDS or a KTX2, that is the first layer's largest mip.
formats::Image read_image(Bytes file, const ImageRequest& request);

/// Reads an image with all the precision that the file has.
formats::FloatImage read_float_image(Bytes file, const ImageRequest& request);

/// Reads an image as `read_float_image` does, in half the memory.
HalfImage read_half_image(Bytes file, const ImageRequest& request);

/// Reads all layers and mips of a DDS or a KTX2. Returns nothing for a file of another type.
std::optional<formats::StoredTexture> read_stored_texture(Bytes file, const ImageRequest& request);

/// Decodes one image of one mip, as `read_image` does the first.
formats::Image decode_image(const formats::StoredTexture& texture, std::size_t level,
                            std::size_t index, const ImageRequest& request);

/// Decodes one image of one mip, as `read_float_image` does the first.
formats::FloatImage decode_float_image(const formats::StoredTexture& texture, std::size_t level,
                                       std::size_t index, const ImageRequest& request);

}  // namespace kiln::pipeline
