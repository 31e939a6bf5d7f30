#pragma once

#include <string>
#include <vector>

#include "pipeline/driver/build_state.h"
#include "pipeline/driver/reports/translator_answers.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

/// Runs the step that exports these languages, and puts their workbooks in the request's folder of
/// reports. It prints why it leaves any unwritten. After an interruption it ends the process.
/// Throws `std::system_error`.
Exported export_workbooks(BuildState& state, const std::vector<std::string>& languages,
                          Progress& progress);

}  // namespace kiln::pipeline
