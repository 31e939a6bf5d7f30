#pragma once

#include "formats/image/image.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {

/// Picks the reader by the file's content. Throws `FormatError`.
formats::Image read_image(Bytes file, TextureUsage usage);

}  // namespace kiln::pipeline
