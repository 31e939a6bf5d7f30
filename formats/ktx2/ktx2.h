#pragma once

#include "formats/bytes/buffer.h"
#include "kiln/texture.h"

namespace kiln::formats {

/// Every level, with its bytes as they are packed. For any format but `kPalette8`.
Buffer write_ktx2(const Texture& texture);

}  // namespace kiln::formats
