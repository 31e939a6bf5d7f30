#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// A TGA has no signature, so this asks only whether the first bytes could be a TGA's.
bool may_be_tga(Bytes file);

/// Reads every kind of TGA. Throws `FormatError`.
Image read_tga(Bytes file);

}  // namespace kiln::formats
