#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

struct PlannedPack {
    std::string group;  ///< A top-level folder or a language, fit for a file's name.
    std::vector<const LinkItem*> items;
};

/// Splits by top-level folder, and then by ever more leading bits of the id until each part is
/// small enough. So an edit or an insertion rewrites one pack, and the split does not depend on
/// history. `items` must be sorted by id.
std::vector<PlannedPack> split_into_packs(std::span<const LinkItem> items);

}  // namespace kiln::pipeline
