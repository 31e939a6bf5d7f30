#pragma once

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Reads the source, and the files that it needs, with the reader that its extension picks.
/// Throws `NeedsMaya` only if the project names no Maya.
formats::Scene read_scene_file(Conversion& conversion);

}  // namespace kiln::pipeline
