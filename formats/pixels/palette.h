#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// At most 256 colours for a picture's levels. If the first has no more, they come first, in the
/// order of their bytes.
std::vector<Pixel> make_palette(std::span<const Image> levels);

/// Writes the index of each pixel's nearest colour.
void find_in_palette(std::span<const Pixel> pixels, std::span<const Pixel> palette,
                     std::span<std::byte> into);

}  // namespace kiln::formats
