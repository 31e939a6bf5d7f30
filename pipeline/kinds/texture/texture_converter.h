#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Converts an image to a texture or a sprite, or gathers the sprites of an atlas or an animation.
void convert_texture(Conversion& conversion);

}  // namespace kiln::pipeline
