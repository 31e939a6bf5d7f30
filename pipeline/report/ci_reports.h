// A build's outcome in the forms that build servers show.
#pragma once

#include <span>
#include <string>

#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// A test case for each file that has diagnostics, which fails if any is an error, and one for the
/// build itself.
std::string junit_report(const Outcome& outcome);

/// SARIF 2.1.0. `root` is the way to the project from the folder that paths are to start at.
std::string sarif_report(const Outcome& outcome, const std::string& root);

/// Chrome's Trace Event Format, which Perfetto opens. Steps that overlap are on separate tracks.
std::string trace_report(std::vector<Span> spans);

}  // namespace kiln::pipeline
