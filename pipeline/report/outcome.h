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

/// Paths in one block of text, since a first build lists every source.
class PathList {
public:
    void add(std::string_view path) { text_.append(path).push_back('\0'); }

    /// Returns each path once, in order. They point into this list.
    std::vector<std::string_view> sorted() const;

private:
    std::string text_;
};

/// What one build did, and every fault that stands after it.
struct Outcome {
    PathList converted;
    PathList restored;  ///< The sources of the steps that took an earlier result.
    std::vector<Diagnostic> diagnostics;
    std::size_t source_count = 0;
    bool published = false;

    std::vector<Span> spans;

    /// This is filled only on request, with kiln.toml and the files besides the sources that steps
    /// read or missed.
    std::set<std::string> inputs;

    bool ok() const { return !has_errors(diagnostics); }
};

/// Returns the sources of which no step was run, and some took an earlier result.
std::vector<std::string_view> only_restored(const Outcome& outcome);

/// Sorts them by file, and then from the top of the file down.
void sort_diagnostics(std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
