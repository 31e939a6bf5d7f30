#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/kinds/text/sheets/rows.h"

namespace kiln::pipeline {

/// Finds what is wrong with a row of a translator's own file.
class CellFaults {
public:
    /// Indexes the faults by their cells. A missing or stale text is left out, since its status
    /// says so.
    explicit CellFaults(std::span<const Diagnostic> faults);

    /// Returns the messages about a row, one a line.
    std::string of(const Row& row) const;

private:
    using Place = std::tuple<std::string, std::string, std::string, int>;

    static Place place_of(const Diagnostic& it) { return {it.file, it.sheet, it.cell, it.line}; }

    std::multimap<Place, std::string> messages_;
};

}  // namespace kiln::pipeline
