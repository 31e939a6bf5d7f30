#pragma once

#include <span>
#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/kinds/scene/entry/mesh_record.h"

namespace kiln::pipeline {

/// Transfers the blend shapes from the source's points to the vertices, each of which comes from
/// one of `points`. A normal turns as much as the faces around it do.
std::vector<MeshShape> make_shapes(const formats::SceneMesh& source,
                                   std::span<const std::uint32_t> points, const TriangleMesh& mesh);

}  // namespace kiln::pipeline
