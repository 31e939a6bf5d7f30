#pragma once

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Gives each of the scene's textures its asset names, has the link check that they exist, and
/// hands embedded images to the texture converter.
void resolve_textures(formats::Scene& scene, Conversion& conversion);

}  // namespace kiln::pipeline
