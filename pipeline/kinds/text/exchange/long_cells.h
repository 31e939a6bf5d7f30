// Keeps out of a workbook what a spreadsheet would cut short, or refuse to open.
#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/exchange/export_rows.h"

namespace kiln::pipeline {

/// Returns the text if a cell can hold it, and otherwise its stub.
std::string as_cell(const std::string& text);

/// Empties each of a translator's cells that is too long, along with its memory, so that the empty
/// cell is no edit when it comes back. A row whose label is too long goes. Returns a
/// `cell-too-long` for each of those, and for each source or note that will get a stub. `path`
/// is the workbook's.
std::vector<Diagnostic> leave_out_long_cells(Export& content, const std::string& path);

}  // namespace kiln::pipeline
