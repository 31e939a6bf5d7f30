#pragma once

#include <set>
#include <string>
#include <vector>

#include "pipeline/driver/build_state.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

/// Runs the step that exports these languages, and puts their workbooks in the request's folder of
/// reports. Returns the languages that it wrote, and prints why it left any other unwritten. Throws
/// `std::system_error`.
std::set<std::string> export_workbooks(BuildState& state, const std::vector<std::string>& languages,
                                       Progress& progress);

}  // namespace kiln::pipeline
