#pragma once

#include "formats/image/image.h"

namespace kiln::formats {

/// Reads the merged image that Photoshop saves beside the layers. Its alpha is its transparency, or
/// its one saved alpha channel. `P` is `Pixel` or `FloatPixel`. Throws `FormatError`.
template <class P = Pixel>
BasicImage<P> read_psd(Bytes file);

}  // namespace kiln::formats
