#pragma once

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// Returns whether a rule or a material makes the image a frame of an animation.
bool is_frame(const Options& options);

/// Hands an image on to its atlas, instead of making it a texture.
void add_to_atlas(const formats::Image& image, const TextureSettings& settings,
                  Conversion& conversion);

/// Makes the sprite of an image of this size that is a texture of its own, and is a frame or has a
/// hot spot.
void add_whole_sprite(std::uint32_t width, std::uint32_t height, Conversion& conversion);

}  // namespace kiln::pipeline
