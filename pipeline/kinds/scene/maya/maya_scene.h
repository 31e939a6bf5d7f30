#pragma once

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Reads a Maya scene. If only Maya can evaluate it, the project's Maya exports it, or else the FBX
/// file of the same name is read with a warning. Throws `NeedsMaya` if there is neither.
formats::Scene read_maya_scene(Conversion& conversion);

}  // namespace kiln::pipeline
