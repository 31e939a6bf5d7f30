#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "pipeline/driver/plan/identity.h"
#include "pipeline/driver/run/batches.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

struct NinjaSettings {
    int jobs = 1;
    std::chrono::seconds time_limit{};
    std::vector<std::string> launcher;
    const LibraryVersions* libraries = nullptr;
    std::vector<std::string> variables;  ///< For the converters' environment.

    /// Whether this machine gives the answer that a node gave, as about an installed font.
    std::function<bool(const Dependency&)> holds_here;
};

/// Has Ninja run the steps in batches. As each ends, its steps get their results and `finished` is
/// called. That happens once for every step, whatever becomes of its process, unless the build is
/// interrupted. What a launcher loses is run again, for as long as it brings any results at all.
/// Throws `UsageError` for one that does not.
void run_with_ninja(const std::vector<StaleStep>& stale, const NinjaSettings& settings,
                    Progress& progress, const std::function<void(const Batch&)>& finished);

}  // namespace kiln::pipeline
