#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// At most 256 colours. A picture that has no more keeps them all, in the order of their bytes.
std::vector<Pixel> make_palette(const Image& image);

/// Writes the index of each pixel's nearest colour.
void find_in_palette(std::span<const Pixel> pixels, std::span<const Pixel> palette,
                     std::span<std::byte> into);

}  // namespace kiln::formats
