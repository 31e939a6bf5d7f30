#pragma once

#include "formats/assimp/hierarchy.h"

namespace kiln::formats {

/// Fills `scene.meshes`, with their skins, and `scene.instances`.
void read_meshes(const aiScene& imported, const Hierarchy& hierarchy, Scene& scene);

}  // namespace kiln::formats
