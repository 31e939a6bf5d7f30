#pragma once

#include <string>

#include "pipeline/core/converter_spec.h"
#include "pipeline/core/options.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

struct BuildRequest {
    Converters converters;
    std::string platform;
    int jobs = 1;
    bool keep_going = false;
    bool strict = false;

    /// Settings that replace those of kiln.toml for this build.
    Options overrides;
};

/// Builds the project in the working directory, after any other build of it has ended. Throws
/// `UsageError`, and `std::runtime_error` for a fault of the machine.
Outcome build(const BuildRequest& request);

}  // namespace kiln::pipeline
