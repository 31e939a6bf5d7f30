#pragma once

#include <string_view>

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"

namespace kiln::formats {

/// Reads the stored values of a PNG, whatever gamma or color profile it declares. 16 bits are
/// rounded to 8. Throws `FormatError`.
Image read_png(Bytes file);

/// Reads a PNG as `read_png` does, but with 16 bits for each channel.
BasicImage<Rgba<std::uint16_t>> read_png_16_bits(Bytes file);

/// Returns the content of a PNG's first chunk of this name, or nothing if it has none.
Bytes find_png_chunk(Bytes file, std::string_view name);

/// Returns an 8-bit RGBA PNG file of the image.
Buffer write_png(const Image& image);

}  // namespace kiln::formats
