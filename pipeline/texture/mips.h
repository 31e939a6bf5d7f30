#pragma once

#include <functional>

#include "formats/image/image.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {

/// Calls `take` with each level below `top`, down to 1×1. Colour is averaged as light and weighted
/// by alpha, data as numbers, and normals keep their length.
void make_mips(const formats::Image& top, TextureUsage usage,
               const std::function<void(const formats::Image&)>& take);

}  // namespace kiln::pipeline
