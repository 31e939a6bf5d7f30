#pragma once

#include <utility>

#include "pipeline/driver/plan/step.h"
#include "pipeline/os/file.h"
#include "pipeline/report/outcome.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

/// Where the stages tell what they do: now on the terminal, and afterwards in the outcome.
struct BuildLog {
    Outcome& outcome;
    Progress progress;
    std::int64_t stage_start = os::now_ns() / 1000;

    std::vector<const Step*> timed_steps;  ///< Those that ran in this build.

    void end_stage(const char* name) {
        const std::int64_t start = std::exchange(stage_start, os::now_ns() / 1000);
        outcome.spans.push_back({name, "", start, stage_start - start});
    }
};

}  // namespace kiln::pipeline
