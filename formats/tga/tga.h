#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// Returns whether the first bytes could be those of a TGA, which has no signature.
bool may_be_tga(Bytes file);

/// Reads every kind of TGA. Throws `FormatError`.
Image read_tga(Bytes file);

}  // namespace kiln::formats
