#pragma once

#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// The takes as the rules cut them up and thin them out. Each also holds the joints that stand
/// still, so that it gives the same pose on a skeleton that was saved in another.
std::vector<formats::SceneTake> plan_clips(const formats::Scene& scene, Conversion& conversion);

}  // namespace kiln::pipeline
