#pragma once

#include "pipeline/driver/build_state.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// Fills `Outcome::inputs`, if the request asks for them.
void note_inputs(BuildState& state, Outcome& outcome);

}  // namespace kiln::pipeline
