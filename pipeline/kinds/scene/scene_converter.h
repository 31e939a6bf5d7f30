#pragma once

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Gives the scene, and for each take a clip named "scene:take".
void convert_scene(Conversion& conversion);

/// The same, for a scene that has been read.
void pack_scene(formats::Scene scene, Conversion& conversion);

}  // namespace kiln::pipeline
