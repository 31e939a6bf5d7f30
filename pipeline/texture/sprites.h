// A picture that is to be a sprite is first cut out by its own step. A later step, which it asks
// for, gathers those of one atlas or one animation.
#pragma once

#include "kiln/layout/sprite.h"
#include "pipeline/job/conversion.h"
#include "pipeline/texture/texture_settings.h"

namespace kiln::pipeline {

/// Whether a rule or a material makes the picture a frame of an animation.
bool is_frame(const Options& options);

/// Hands a picture on to its atlas, instead of making it a texture.
void add_to_atlas(const formats::Image& image, const TextureSettings& settings,
                  Conversion& conversion);

/// For a picture of this size that is a texture of its own, and is a frame or has a hot spot.
void add_whole_sprite(std::uint32_t width, std::uint32_t height, Conversion& conversion);

bool is_sprite_request(std::string_view name);
void combine_sprites(Conversion& conversion);

}  // namespace kiln::pipeline
