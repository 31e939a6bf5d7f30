#pragma once

#include <vector>

#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// Sorts the items by id and kind. Of those that have both in common it keeps the first by path,
/// and reports the others.
std::vector<Diagnostic> sort_and_drop_collisions(std::vector<LinkItem>& items);

}  // namespace kiln::pipeline
