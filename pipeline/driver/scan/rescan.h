#pragma once

#include "pipeline/driver/scan/scan.h"

namespace kiln::pipeline {

/// Scans and hashes only what is at or below these paths, which are under assets/, and puts that
/// in place of the sources that were there. Returns what has changed.
SourceChanges rescan(std::vector<Source>& sources, const std::set<std::string>& paths,
                     const Scanner& scanner, int threads);

}  // namespace kiln::pipeline
