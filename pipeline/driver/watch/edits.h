// What a changed path means for the state that `kiln watch` keeps.
#pragma once

#include "pipeline/driver/stages.h"

namespace kiln::pipeline {

/// Call this after the stages, while the project is still locked. The functions below need it.
void prepare_for_edits(BuildState& state);

/// Whether a change at this path can matter. `was_input` tells whether an earlier build read it,
/// since a step that fails now may still need it.
bool can_matter(const BuildState& state, const std::string& path, bool was_input);

/// Whether a step would read this file, which should then be complete first.
bool is_read(const BuildState& state, const std::string& path);

/// Returns the edits that these changed paths stand for. If any lies outside assets/, as kiln.toml
/// does, or another build has run, all has changed. The project must be locked.
Edits find_edits(BuildState& state, const std::set<std::string>& paths);

}  // namespace kiln::pipeline
