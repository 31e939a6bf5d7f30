#pragma once

#include "pipeline/kinds/scene/entry/scene_entry.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// Finds the collision meshes, triggers and spawn points by their nodes' names, and gives the
/// instances that are left to be drawn.
std::vector<Instance> add_markers(const formats::Scene& scene, const Options& options,
                                  SceneParts& parts);

}  // namespace kiln::pipeline
