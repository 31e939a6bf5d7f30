#pragma once

#include <cstdint>
#include <vector>

#include "formats/scene/scene.h"

namespace kiln::pipeline {

struct Triangulation {
    std::vector<std::uint32_t> corners;  ///< Three of the mesh's for each triangle.
    std::vector<MeshPart> parts;         ///< One for each material, in their order.
};

/// Cuts a mesh's faces into triangles. A face of n corners gives n - 2 triangles, which cover it
/// exactly if it does not cross itself. Throws `FormatError` for a concave face of over 10,000
/// corners.
Triangulation triangulate(const formats::SceneMesh& mesh);

}  // namespace kiln::pipeline
