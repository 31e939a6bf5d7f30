#pragma once

#include "formats/scene/scene.h"

struct aiScene;

namespace kiln::formats {

/// Fills `scene.materials`.
void read_materials(const aiScene& imported, Scene& scene);

}  // namespace kiln::formats
