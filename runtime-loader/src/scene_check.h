#pragma once

#include "kiln/scene.h"

namespace kiln {

/// Returns whether every array of the scene lies within its entry, and every index within its
/// array.
bool is_valid(const Scene& scene, Bytes entry, const layout::SceneHeader& header);

}  // namespace kiln
