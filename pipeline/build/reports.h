// The pages that a build leaves.
#pragma once

#include <string>

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

std::string report_path(const Target& target);

/// With the stamp, a later build of the same inputs can tell that it need not write another.
void write_report(const page::BuildView& view, const std::string& stamp);

/// For a build that could not be done. Never throws, since the disk may be the cause.
void write_failure_report(const Target& target, const std::string& message);

/// Keeps a page and a marked workbook for each language in this folder. It rewrites only those of
/// a language that has changed, since a workbook takes seconds and someone may have it open.
void answer_translators(const page::BuildView& view, const std::string& folder);

}  // namespace kiln::pipeline
