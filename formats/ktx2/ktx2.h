#pragma once

#include "formats/bytes/buffer.h"
#include "kiln/texture.h"

namespace kiln::formats {

/// Returns a KTX2 file of every mipmap, with the bytes as they are packed. The format must not be
/// `kPalette8`.
Buffer write_ktx2(const Texture& texture);

}  // namespace kiln::formats
