#pragma once

#include <span>
#include <string>

#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// Escapes control characters, so that a file's name or a cell cannot steer a terminal or forge a
/// line of a log.
std::string printable(std::string_view text);

/// Returns one line for each diagnostic, warnings first. Unless `all` is set, only the first few of
/// a code and language are listed, and the rest are counted.
std::string list_diagnostics(std::span<const Diagnostic> diagnostics, bool all);

/// Returns the last line of a build.
std::string summary(const Outcome& outcome, const std::string& folder, double seconds);

/// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace kiln::pipeline
