#pragma once

#include "pipeline/driver/build_state.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// What has happened in the project since the last build of a `BuildState`.
struct Edits {
    bool is_all = true;
    std::set<std::string> paths;  ///< Otherwise only these under assets/ were touched.
};

/// A step and its successor. One that came has no `old`, and one that went has no `now`.
struct Replacement {
    std::unique_ptr<Step> old;
    const Step* now = nullptr;
};

/// How the steps differ from those of the last build. The link points into the old ones until it
/// has taken this in.
struct StepChanges {
    bool is_all = true;
    std::vector<Replacement> replaced;  ///< Otherwise only these have changed.

    /// Returns whether any step now has something else in this part of its result.
    template <class Part>
    bool affects(Part StepDetails::* part) const {
        const auto part_of = [&](const Step* it) {
            return it != nullptr ? it->result.details.*part : Part();
        };
        return is_all || std::ranges::any_of(replaced, [&](const Replacement& it) {
                   return part_of(it.old.get()) != part_of(it.now);
               });
    }
};

/// Takes a build from the scan to the report. `kiln build` gives a new state, in which all has
/// changed, and `kiln watch` the last state and its edits. It adds to the outcome's sources and
/// spans, and replaces the rest of it. Throws `DatabaseDamaged` and `StoreDamaged`.
void run_stages(BuildState& state, const Edits& edits, Outcome& outcome);

}  // namespace kiln::pipeline
