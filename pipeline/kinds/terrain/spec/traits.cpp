#include "pipeline/kinds/terrain/spec/traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> terrain_traits() { return {{.kind = Kind::kTerrain, .is_level = true}}; }

}  // namespace kiln::pipeline
