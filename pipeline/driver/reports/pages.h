#pragma once

#include <string>

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

/// Returns the path of the target's report.html.
std::string report_path(const Target& target);

/// Writes the build's page, whose first line holds the stamp.
void write_report(const page::BuildView& view, const std::string& stamp);

/// Reports a build that could not be done. It also replaces the pages in the translators' folder,
/// if there is one. It throws nothing for a fault of the disk, which may be the cause.
void write_failure_report(const Target& target, const std::string& folder,
                          const std::string& message);

}  // namespace kiln::pipeline
