// Preserves alpha coverage in mipmaps, so that a cut-out does not dissolve with distance. `P` is
// `Pixel` or `HalfPixel`.
#pragma once

#include "formats/image/image.h"

namespace kiln::pipeline {

/// Returns the share of the pixels that pass an alpha test.
template <class P>
double coverage_of(const formats::BasicImage<P>& image, float threshold);

/// Remaps the alphas between 0 and 1, so that about the share `coverage` of the pixels pass the
/// test.
template <class P>
void keep_coverage(formats::BasicImage<P>& image, float threshold, double coverage);

}  // namespace kiln::pipeline
