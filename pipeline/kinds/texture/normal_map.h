#pragma once

#include <string_view>

#include "formats/image/image.h"

namespace kiln::pipeline {

/// Returns whether an asset has a name such as "rock_n" or "rock_normal".
bool is_named_as_normal_map(std::string_view asset);

/// Returns whether nearly all pixels are unit vectors, which on the whole point out of the image.
bool looks_like_normal_map(const formats::Image& image);

}  // namespace kiln::pipeline
