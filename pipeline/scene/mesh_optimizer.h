#pragma once

#include "formats/scene/scene.h"

namespace kiln::pipeline {

/// Merges equal vertices, drops unused ones, and orders triangles and vertices for a GPU's caches.
void optimize_mesh(formats::SceneMesh& mesh);

}  // namespace kiln::pipeline
