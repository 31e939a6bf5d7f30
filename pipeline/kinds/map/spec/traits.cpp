#include "pipeline/kinds/map/spec/traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> map_traits() { return {{.kind = Kind::kMap, .is_level = true}}; }

}  // namespace kiln::pipeline
