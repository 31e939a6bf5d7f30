#pragma once

#include "formats/assimp/hierarchy.h"

namespace kiln::formats {

/// Fills `scene.takes`.
void read_takes(const aiScene& imported, const Hierarchy& hierarchy, Scene& scene);

}  // namespace kiln::formats
