#pragma once

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"

namespace kiln::formats {

/// Gives the stored values, whatever gamma or colour profile the file declares. 16 bits are
/// rounded to 8. Throws `FormatError`.
Image read_png(Bytes file);

/// The same with all 16 bits.
FloatImage read_png_precisely(Bytes file);

Buffer write_png(const Image& image);

}  // namespace kiln::formats
