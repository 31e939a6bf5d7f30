#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/text/columns.h"
#include "pipeline/text/rows.h"

namespace kiln::pipeline {

using RowsByLanguage = std::map<std::string, Rows>;

/// The strings of every worksheet that has headings. The rows point into `workbook`.
RowsByLanguage read_rows(const formats::Workbook& workbook, const SheetLanguages& languages,
                         std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
