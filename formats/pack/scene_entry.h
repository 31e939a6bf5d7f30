#pragma once

#include <string>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "formats/scene/scene.h"

namespace kiln::formats {

/// The scene's entry, and then one for each take, named by the take's `clip`. Node paths must be
/// distinct, and each texture must have its `asset`.
std::vector<OwnedEntry> scene_entries(std::string name, const Scene& scene);

}  // namespace kiln::formats
