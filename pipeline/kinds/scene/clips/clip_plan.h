#pragma once

#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Returns the takes, cut up and thinned out as the rules say. Each also holds the bones that stand
/// still, so that it gives the same pose on a skeleton that was saved in another pose.
std::vector<formats::SceneTake> plan_clips(const formats::Scene& scene, Conversion& conversion);

}  // namespace kiln::pipeline
