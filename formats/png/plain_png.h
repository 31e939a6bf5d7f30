// Nearly every large PNG has 8-bit RGB or RGBA and is not interlaced. Such a file is read here, in
// under half of libpng's time: libdeflate inflates it in one piece, and the filters work on all
// channels of a pixel at once.
#pragma once

#include <optional>

#include "formats/image/image.h"

namespace kiln::formats {

/// Returns the pixels of such a PNG. Returns nothing for any other file and for a damaged one,
/// which libpng must then judge. Throws `FormatError` only for a size past the limit.
std::optional<Image> read_plain_png(Bytes file);

}  // namespace kiln::formats
