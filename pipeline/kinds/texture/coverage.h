// Keeps a cut-out from dissolving with distance. For pictures of `Pixel` or `FloatPixel`.
#pragma once

#include "formats/image/image.h"

namespace kiln::pipeline {

/// The share of the pixels that pass an alpha test.
template <class P>
double coverage_of(const formats::Picture<P>& picture, float threshold);

/// Bends the alphas between 0 and 1 so that about this share of them pass the test.
template <class P>
void keep_coverage(formats::Picture<P>& picture, float threshold, double coverage);

}  // namespace kiln::pipeline
