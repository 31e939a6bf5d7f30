#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

/// Writes the workbooks of some languages, and returns those that it could write.
using ExportWorkbooks = std::function<std::set<std::string>(const std::vector<std::string>&)>;

std::string workbook_path(const std::string& folder, std::string_view language);

/// Keeps a page and a marked workbook for each language in this folder. It rewrites only those of
/// a language that has changed, since a workbook takes seconds and someone may have it open. Throws
/// `std::system_error`.
void answer_translators(const page::BuildView& view, const std::string& folder,
                        const ExportWorkbooks& export_workbooks);

/// Puts this content in place of each language's page there.
void replace_answers(const std::string& folder, const page::Build& content);

}  // namespace kiln::pipeline
