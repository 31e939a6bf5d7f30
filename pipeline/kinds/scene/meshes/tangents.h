#pragma once

#include <span>
#include <vector>

#include "formats/scene/scene.h"

namespace kiln::pipeline {

/// Returns a tangent for each item of `triangles`, which has three of the mesh's corners for each
/// triangle. They are MikkTSpace's, and so what a normal map was most likely baked with. As there,
/// a quad's do not depend on how it is cut.
std::vector<Vec4> compute_tangents(const formats::SceneMesh& mesh,
                                   std::span<const std::uint32_t> triangles, std::size_t uv_set);

}  // namespace kiln::pipeline
