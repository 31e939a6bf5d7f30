#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"

namespace kiln::pipeline {

/// Something that took time, in microseconds since 1970.
struct Span {
    std::string name;
    std::string converter;  ///< Empty for a stage of the driver's own.
    std::int64_t start = 0;
    std::int64_t duration = 0;
};

/// What one build did, and every fault that stands after it.
struct Outcome {
    std::set<std::string> converted;
    std::set<std::string> restored;
    std::vector<Diagnostic> diagnostics;
    std::size_t source_count = 0;
    bool published = false;

    std::vector<Span> spans;

    /// This is filled only on request, with kiln.toml and the files besides the sources that steps
    /// read or missed.
    std::set<std::string> inputs;

    bool ok() const { return !has_errors(diagnostics); }
};

/// Sorts them by file, and then from the top of the file down.
void sort_diagnostics(std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
