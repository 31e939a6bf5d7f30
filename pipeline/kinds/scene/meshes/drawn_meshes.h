#pragma once

#include <vector>

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/scene/entry/scene_entry.h"
#include "pipeline/kinds/scene/skeleton.h"

namespace kiln::pipeline {

/// Adds these instances and their meshes to `parts`, and reports dropped weights and broken limits.
void add_drawn_meshes(const formats::Scene& scene, const Skeleton& skeleton,
                      const std::vector<Instance>& drawn, Conversion& conversion,
                      SceneParts& parts);

}  // namespace kiln::pipeline
