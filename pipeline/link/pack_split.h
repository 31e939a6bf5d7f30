#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

struct PlannedPack {
    std::string group;
    std::vector<const LinkItem*> items;
};

/// Returns the start of a pack's file name. It is only a hint for people: the digest after it is
/// what makes a pack's name its own.
std::string file_label(std::string group);

/// Whether the packs of one group are still what their items would be split into.
bool is_split_as_planned(std::span<const PlannedPack> group, const LinkSet& set);

/// Splits the items by their groups, and then by ever more leading bits of the id until each part
/// is small enough. So an edit or an insertion rewrites one pack, and the split does not depend on
/// history.
std::vector<PlannedPack> split_into_packs(const LinkSet& set);

}  // namespace kiln::pipeline
