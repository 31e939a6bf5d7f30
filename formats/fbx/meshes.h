#pragma once

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// Fills the scene's meshes, instances, materials and bind places.
void read_meshes(Reading& reading);

}  // namespace kiln::formats::fbx
