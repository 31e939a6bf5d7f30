#pragma once

#include <vector>

#include "pipeline/driver/build_state.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// What a stage has changed in the `BuildState`, and so what the next stage has to look at.
template <class Item>
struct Changed {
    bool is_all = true;
    std::vector<Item> items;  ///< Otherwise only these have new content.
};

/// A source with new content, and its step.
struct Edit {
    Source* source = nullptr;
    Step* step = nullptr;
};

using Edits = Changed<Edit>;

/// Takes a build from the scan to the report. `kiln build` gives a new state, in which all has
/// changed, and `kiln watch` the last state and its edits. It adds to the outcome's sources and
/// spans, and replaces the rest of it. Throws `DatabaseDamaged` and `StoreDamaged`.
void run_stages(BuildState& state, const Edits& edits, Outcome& outcome);

}  // namespace kiln::pipeline
