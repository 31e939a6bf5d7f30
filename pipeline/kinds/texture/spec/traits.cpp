#include "pipeline/kinds/texture/spec/traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> texture_traits() {
    return {{.kind = Kind::kTexture, .is_for_other_assets = always, .serves = Kind::kSprite},
            {.kind = Kind::kSprite, .is_gathered = true, .is_for_other_assets = always}};
}

}  // namespace kiln::pipeline
