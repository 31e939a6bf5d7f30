#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

/// A step that has to run.
struct StaleStep {
    Step* step = nullptr;
    std::string reason;
    std::int64_t last_microseconds = 0;  ///< 0 if it never ran.

    /// Returns how long it will take, going by its last run and the size of its inputs.
    std::int64_t estimated_microseconds() const;
};

/// Steps of one converter, for one process.
struct Batch {
    std::vector<const StaleStep*> steps;
    std::int64_t microseconds = 0;  ///< An estimate.

    const ConverterSpec& converter() const { return *steps.front()->step->recipe->converter; }
};

/// Starting a process costs far more than a small step does, so steps go in batches: enough to
/// keep `jobs` processors busy to the end. The longest come first. A launcher takes about a second
/// to start one, and so gets longer ones.
std::vector<Batch> make_batches(const std::vector<const StaleStep*>& stale, int jobs,
                                bool has_launcher);

}  // namespace kiln::pipeline
