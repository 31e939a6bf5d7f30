#include "pipeline/kinds/raw/spec/traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> raw_traits() {
    return {{.kind = Kind::kRaw, .is_for_other_assets = always}};
}

}  // namespace kiln::pipeline
