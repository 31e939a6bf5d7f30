#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

bool is_sprite_request(std::string_view name);

/// Makes an atlas and its sprites, or an animation of whole textures.
void combine_sprites(Conversion& conversion);

}  // namespace kiln::pipeline
