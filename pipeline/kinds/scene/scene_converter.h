#pragma once

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Converts a source to a scene, and each of its takes to a clip named "scene:take".
void convert_scene(Conversion& conversion);

/// Works as `convert_scene` does, on a scene that has been read.
void pack_scene(formats::Scene scene, Conversion& conversion);

}  // namespace kiln::pipeline
