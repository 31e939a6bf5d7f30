#include "pipeline/kinds/table/spec/traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> table_traits() { return {{.kind = Kind::kTable, .is_level = true}}; }

}  // namespace kiln::pipeline
