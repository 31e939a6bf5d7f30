#pragma once

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/stages.h"

namespace kiln::pipeline {

/// Finds and hashes the sources and Kiln's own programs, or only what is at the edited paths.
SourceChanges scan(BuildState& state, const Edits& edits, BuildLog& log);

}  // namespace kiln::pipeline
