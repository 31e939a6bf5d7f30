#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "pipeline/driver/database/results.h"

namespace kiln::pipeline {

struct RecordedStep {
    std::int64_t id = 0;
    StepResult result;
};

/// A platform's steps as its last build left them, by key.
using RecordedSteps = std::unordered_map<Digest, RecordedStep, DigestHash>;

/// Returns a platform's steps with their results.
RecordedSteps read_steps(Database& database, const std::string& platform);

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

/// Deletes a step, and keeps its result.
void delete_step(Database& database, std::int64_t id);

}  // namespace kiln::pipeline
