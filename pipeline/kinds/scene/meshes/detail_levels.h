#pragma once

#include "pipeline/kinds/scene/entry/mesh_record.h"

namespace kiln::pipeline {

/// Adds up to `count` levels, each with about half the triangles of the one before, and stops when
/// the mesh cannot be thinned further. They use the vertices that are there. Hard edges stay,
/// unless they would keep more than three quarters of the triangles.
void add_detail_levels(TriangleMesh& mesh, std::size_t count);

}  // namespace kiln::pipeline
