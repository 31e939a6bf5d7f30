// The three-way merge of the marks `stale` and `reused`.
#pragma once

#include "pipeline/kinds/text/merging/cell_versions.h"

namespace kiln::pipeline {

/// Returns whether a row needs no review. A translator who retranslates a marked row has reviewed
/// it, even if the mark is still there.
bool is_reviewed(const Copy& copy);

/// Returns the copy that tells which source the winner's text was translated from, and whether it
/// needs review. Returns null if no one has reviewed or marked it.
const Copy* find_last_review(const Copies& copies, const Copy& winner);

}  // namespace kiln::pipeline
