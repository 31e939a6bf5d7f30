#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// Chooses at most 256 colors for an image's mipmaps. If the top level has no more than that, its
/// colors come first, in the order of their bytes.
std::vector<Pixel> make_palette(std::span<const Image> levels);

/// Writes the index of each pixel's nearest color.
void find_in_palette(std::span<const Pixel> pixels, std::span<const Pixel> palette,
                     std::span<std::byte> into);

}  // namespace kiln::formats
