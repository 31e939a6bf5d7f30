#pragma once

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/plan/dependency_check.h"
#include "pipeline/driver/stages.h"

namespace kiln::pipeline {

/// Gives every step its result, and finds the faults of the files that no step has. It plans again
/// only the steps that the changed sources may affect.
StepChanges convert(BuildState& state, const SourceChanges& sources, DependencyCheck& dependencies,
                    BuildLog& log);

}  // namespace kiln::pipeline
