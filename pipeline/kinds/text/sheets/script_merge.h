#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/kinds/text/sheets/rows.h"

namespace kiln::pipeline {

/// Gives each form of each label one row. `files` has the latest export first, and those that Kiln
/// did not export last. It takes their rows.
///
/// A later export wins for each label that it has a text for. Copies of one export fill one
/// another's gaps, and must otherwise agree. Any other repeat is a duplicate.
std::vector<Row> merge_files(std::span<Rows> files, const std::string& language,
                             std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
