#pragma once

#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/kinds/scene/entry/mesh_record.h"

namespace kiln::pipeline {

/// Cuts the faces into triangles, merges equal corners, and orders both for a GPU's caches.
/// `influences` are by point. Tangents that the file lacks follow the UVs of `tangent_set`.
TriangleMesh build_mesh(const formats::SceneMesh& source, const std::vector<Influences>& influences,
                        std::size_t tangent_set);

}  // namespace kiln::pipeline
