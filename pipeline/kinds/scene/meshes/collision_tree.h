#pragma once

#include <span>

#include "pipeline/kinds/scene/entry/scene_entry.h"

namespace kiln::pipeline {

/// Builds one tree over the faces of all these meshes.
CollisionTree build_collision_tree(std::span<const formats::SceneMesh* const> meshes);

}  // namespace kiln::pipeline
