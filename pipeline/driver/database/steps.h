#pragma once

#include "pipeline/driver/database/results.h"
#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

/// What the same step was last run with.
struct PreviousRun {
    Digest converter_identity;
    std::string options_text;
    std::int64_t microseconds = 0;
    std::vector<Input> inputs;
    std::vector<Dependency> dependencies;
};

/// Returns what the step with the same subject, converter and action was last run with.
std::optional<PreviousRun> find_previous_run(Database& database, const std::string& platform,
                                             const Step& step);

struct StepChange {
    std::int64_t result = 0;
    std::string reason;
    bool restored = false;
};

/// Records a step, in place of the one with the same subject, converter and action.
void record_step(Database& database, const std::string& platform, const Step& step,
                 const StepChange& change);

/// Deletes the step with the same subject, converter and action, and keeps its result.
void delete_step(Database& database, const std::string& platform, const Step& step);

}  // namespace kiln::pipeline
