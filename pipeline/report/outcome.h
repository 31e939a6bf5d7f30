#pragma once

#include <set>
#include <string>
#include <vector>

#include "pipeline/core/diagnostic.h"

namespace kiln::pipeline {

/// What one build did, and every fault that stands after it.
struct Outcome {
    std::set<std::string> converted;
    std::set<std::string> restored;
    std::vector<Diagnostic> diagnostics;
    std::size_t source_count = 0;
    bool published = false;

    bool ok() const { return !has_errors(diagnostics); }
};

/// By file, and then from the top of it down.
void sort_diagnostics(std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
