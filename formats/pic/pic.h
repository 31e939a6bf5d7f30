#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// Reads a Softimage PIC. Throws `FormatError`.
Image read_pic(Bytes file);

}  // namespace kiln::formats
