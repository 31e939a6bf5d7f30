#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Gives the scene, and for each take a clip named "scene:take".
void convert_scene(Conversion& conversion);

}  // namespace kiln::pipeline
