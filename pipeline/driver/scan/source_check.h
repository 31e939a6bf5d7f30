#pragma once

#include "pipeline/driver/scan/source.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// Returns the faults of files that no step had: each that cannot be read, and one for each
/// extension of those that nothing uses. A variant may leave out what uses a file, and so is not
/// told of the latter.
std::vector<Diagnostic> check_sources(std::span<const Source> sources, const SideFiles& side_files,
                                      const Settings& settings, const Target& target);

}  // namespace kiln::pipeline
