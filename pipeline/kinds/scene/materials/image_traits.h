#pragma once

#include <optional>

#include "kiln/bytes.h"

namespace kiln::pipeline {

/// What an image's pixels tell about its use in a material.
struct ImageTraits {
    bool has_alpha = false;

    /// Whether its alpha, or without that its red, is nearly everywhere either none or full.
    bool is_cut_out = false;
    bool is_normal_map = false;
};

/// Decodes an image file. It returns nothing for one that cannot be read, which the image's own
/// step reports.
std::optional<ImageTraits> read_image_traits(Bytes file);

}  // namespace kiln::pipeline
