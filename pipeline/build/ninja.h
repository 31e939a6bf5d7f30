#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "pipeline/build/batches.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

struct NinjaSettings {
    int jobs = 1;
    std::chrono::seconds time_limit{};
};

/// Has Ninja run the batches. As each one ends, its steps get their results and `finished` is
/// called. That happens for every batch, whatever becomes of its process.
void run_with_ninja(const std::vector<Batch>& batches, const NinjaSettings& settings,
                    Progress& progress, const std::function<void(const Batch&)>& finished);

}  // namespace kiln::pipeline
