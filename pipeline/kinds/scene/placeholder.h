#pragma once

#include "formats/scene/scene.h"

namespace kiln::pipeline {

/// Returns a magenta octahedron, one meter across.
formats::Scene placeholder_scene();

}  // namespace kiln::pipeline
