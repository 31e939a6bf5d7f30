#pragma once

#include "formats/assimp/hierarchy.h"

namespace kiln::formats {

/// Fills `scene.takes`.
void read_takes(const aiScene& imported, Bytes file, const Hierarchy& hierarchy, Scene& scene);

}  // namespace kiln::formats
