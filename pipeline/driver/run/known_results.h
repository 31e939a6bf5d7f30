#pragma once

#include <future>

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/build_state.h"
#include "pipeline/driver/database/recorded_steps.h"
#include "pipeline/driver/plan/dependency_check.h"
#include "pipeline/driver/run/batches.h"

namespace kiln::pipeline {

/// Finds the results that the database already has: the one that a step had in the last build, or
/// an earlier one that is still in the store.
class KnownResults {
public:
    KnownResults(BuildState& state, DependencyCheck& dependencies, BuildLog& log);

    /// Starts to read the last build's steps on another thread. Nothing may use the database until
    /// `wait_for_last_build` has returned.
    void recall_last_build();
    void wait_for_last_build();

    /// Gives each step a known result whose dependencies still hold. Returns the steps that got
    /// none.
    std::vector<StaleStep> reuse_for(std::vector<Step*> steps);

    /// Deletes the recalled steps that this build did not have.
    void forget_unclaimed_steps();

private:
    void keep_plain_results(std::vector<Step*>& steps);
    bool keep_result(Step& step);
    bool restore_result(Step& step, const std::string& reason);

    BuildState& state_;
    DependencyCheck& dependencies_;
    BuildLog& log_;
    bool has_history_;  ///< Whether the database knew any result.
    std::future<RecordedSteps> reading_;
    RecordedSteps recorded_;
};

}  // namespace kiln::pipeline
