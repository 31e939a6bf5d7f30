#pragma once

#include "pipeline/driver/plan/step.h"
#include "pipeline/driver/scan/scan.h"

namespace kiln::pipeline {

/// Returns the faults of files that no step had: those that cannot be read, and those that nothing
/// uses. A variant may leave out what uses a file, and so is not told of the latter.
std::vector<Diagnostic> check_sources(std::span<const Source> sources, const Phases& phases,
                                      const Target& target);

}  // namespace kiln::pipeline
