#include "pipeline/kinds/scene/spec/traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> scene_traits() {
    return {{.kind = Kind::kScene, .is_level = true, .is_for_other_assets = always}};
}

}  // namespace kiln::pipeline
