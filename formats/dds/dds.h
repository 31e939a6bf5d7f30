#pragma once

#include "formats/bytes/buffer.h"
#include "kiln/texture.h"

namespace kiln::formats {

/// Returns a DDS file of every mipmap, with the bytes as they are packed. The format must not be
/// ASTC or `kPalette8`.
Buffer write_dds(const Texture& texture);

}  // namespace kiln::formats
