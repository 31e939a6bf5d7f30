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

/// A top-level folder, or "strings-de" or "voice-de". Empty for an asset in no folder.
std::string group_of(const Output& output);

/// Only a hint for people: the digest after it is what makes a pack's name its own.
std::string file_label(std::string group);

/// Whether the packs of one group are still what their items would be split into.
bool is_split_as_planned(std::span<const PlannedPack> group);

/// Splits by top-level folder, and then by ever more leading bits of the id until each part is
/// small enough. So an edit or an insertion rewrites one pack, and the split does not depend on
/// history. `items` must be sorted by id.
std::vector<PlannedPack> split_into_packs(std::span<const LinkItem> items);

}  // namespace kiln::pipeline
