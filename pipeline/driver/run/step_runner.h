#pragma once

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/build_state.h"
#include "pipeline/driver/plan/dependency_check.h"
#include "pipeline/driver/plan/reconversion.h"
#include "pipeline/driver/run/known_results.h"
#include "pipeline/driver/run/ninja.h"
#include "pipeline/driver/run/result_recorder.h"

namespace kiln::pipeline {

/// Gives steps their results: the one that they had, an earlier one from the store, one from the
/// shared cache, or a new one.
class StepRunner {
public:
    StepRunner(BuildState& state, DependencyCheck& dependencies, BuildLog& log);

    /// Starts to read the last build's steps, while the caller plans. Leave this out to run only
    /// steps that have changed. The caller must not use the database before the next `run`.
    void recall_last_build() { known_.recall_last_build(); }

    /// Gives each of the steps its result. Throws `StoreDamaged` if an object that a step needs is
    /// lost. After an interruption it records what was finished, and ends the process.
    void run(std::span<Step* const> steps);

    /// Forgets a step that the project no longer has.
    void forget(const Step& step);

    /// Call this after the last `run`. It forgets the recalled steps that this build did not have.
    void finish();

private:
    std::vector<StaleStep> find_stale(std::span<Step* const> steps);
    void fetch_results(std::vector<StaleStep>& stale);
    void share_results(std::span<Step* const> steps);
    void convert(const std::vector<StaleStep>& stale);
    void convert_twice(std::vector<StaleStep> stale);
    void check_inputs_are_stored(const Step& step) const;

    BuildState& state_;
    DependencyCheck& dependencies_;
    BuildLog& log_;
    NinjaSettings ninja_;
    Reconversion reconversion_;
    KnownResults known_;
    ResultRecorder recorder_;
};

/// Returns the settings for steps that run on this machine.
NinjaSettings local_ninja_settings(const BuildState& state);

}  // namespace kiln::pipeline
