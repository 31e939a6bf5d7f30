#pragma once

#include "formats/image/image.h"

namespace kiln::testing {

/// Like a photograph to an encoder: smooth areas, edges between colours, and grain. With
/// `has_alpha`, that has areas and edges of its own.
formats::Image painting(unsigned seed, std::uint32_t width, std::uint32_t height,
                        bool has_alpha = false);

/// Over the colours, and the alpha if the first has any. In decibels.
double psnr(const formats::Image& wanted, const formats::Image& got);

}  // namespace kiln::testing
