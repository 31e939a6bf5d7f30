#pragma once

#include <span>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/driver/scan/source.h"

namespace kiln::pipeline {

struct Shadowing {
    std::vector<Source*> changed;      ///< These became shadowed, or no longer are.
    std::vector<Diagnostic> warnings;  ///< There is one for each, unless it is an export.
};

/// Marks the sources that give way to another of their name, and unmarks the rest; see
/// `ConverterSpec::yielding_extensions` and `export_extension`. The sources must be all of the
/// project's, in scan order.
Shadowing mark_shadowed(std::span<Source> sources);

}  // namespace kiln::pipeline
