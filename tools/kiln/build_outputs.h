// The checks of the paths that a build is told to write to. Each throws `UsageError`, and accepts
// an empty path.
#pragma once

#include <string>

#include "tools/cli/output_file.h"

namespace kiln::tools {

/// The files that a build writes for a CI server or an outer build.
extern const OutputFormat kJunitFormat;
extern const OutputFormat kSarifFormat;
extern const OutputFormat kTraceFormat;
extern const OutputFormat kDepfileFormat;
extern const OutputFormat kStampFormat;

/// Refuses a path that is kiln.toml, or in assets/.
void check_is_no_source(std::string_view what, const std::string& path);

/// Refuses that too, and a file of another format.
void check_build_output(std::string_view option, const std::string& path,
                        const OutputFormat& format);

/// Refuses a folder for --reports whose workbooks would be sources, if only through a link.
void check_reports_folder(const std::string& folder);

}  // namespace kiln::tools
