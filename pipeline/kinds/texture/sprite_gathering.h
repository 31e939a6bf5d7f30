#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Makes an atlas and its sprites, or an animation of whole textures.
void combine_sprites(Conversion& conversion);

}  // namespace kiln::pipeline
