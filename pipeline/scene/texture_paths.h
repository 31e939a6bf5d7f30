#pragma once

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Gives each of the scene's textures its asset name, and has the link check that it exists.
void resolve_textures(formats::Scene& scene, Conversion& conversion);

}  // namespace kiln::pipeline
