#pragma once

#include <string>

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

std::string report_path(const Target& target);

/// With the stamp, a later build of the same inputs can tell that it need not write another.
void write_report(const page::BuildView& view, const std::string& stamp);

/// For a build that could not be done. It also replaces the pages in the translators' folder, if
/// there is one. It throws nothing for a fault of the disk, which may be the cause.
void write_failure_report(const Target& target, const std::string& folder,
                          const std::string& message);

}  // namespace kiln::pipeline
