#pragma once

#include <string>

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

/// Keeps a page and a marked workbook for each language in this folder. It rewrites only those of
/// a language that has changed, since a workbook takes seconds and someone may have it open. Throws
/// `std::system_error`.
void answer_translators(const page::BuildView& view, const std::string& folder);

/// Puts this in place of each language's page there.
void replace_answers(const std::string& folder, const page::Build& content);

}  // namespace kiln::pipeline
