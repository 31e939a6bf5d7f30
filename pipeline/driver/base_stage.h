#pragma once

#include "pipeline/driver/build_state.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// Opens and checks the base of an expansion, if the project names one, and records it in the
/// settings. Call it after the scan.
///
/// Returns false if the base cannot be used. The outcome and the report then have that error, and
/// the build must stop, since every reference to the game would give a further error.
bool open_base(BuildState& state, Outcome& outcome);

/// Returns the files of the base, for a watcher or an outer build. Some may be missing.
std::vector<std::string> base_files(const BuildState& state);

}  // namespace kiln::pipeline
