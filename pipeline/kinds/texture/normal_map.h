#pragma once

#include <string_view>

#include "formats/image/image.h"

namespace kiln::pipeline {

/// Such as "rock_n" and "rock_normal".
bool is_named_as_normal_map(std::string_view asset);

/// Whether nearly all pixels are unit vectors, which on the whole point out of the picture.
bool looks_like_normal_map(const formats::Image& image);

}  // namespace kiln::pipeline
