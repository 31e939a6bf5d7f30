#pragma once

#include <future>

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/build_state.h"
#include "pipeline/driver/database/recorded_steps.h"
#include "pipeline/driver/database/result_log.h"
#include "pipeline/driver/database/shared_results.h"
#include "pipeline/driver/database/steps.h"
#include "pipeline/driver/plan/dependency_check.h"
#include "pipeline/driver/plan/reconversion.h"
#include "pipeline/driver/run/ninja.h"

namespace kiln::pipeline {

/// Gives steps their results: the one that they had, an earlier one from the store, one from the
/// shared cache, or a new one.
class StepRunner {
public:
    StepRunner(BuildState& state, DependencyCheck& dependencies, BuildLog& log);

    /// Starts to read the last build's steps, while the caller plans. Leave this out to run only
    /// steps that have changed. The caller must not use the database before the next `run`.
    void recall_last_build();

    /// Throws `StoreDamaged` if an object that a step needs is lost. After an interruption it
    /// records what was finished, and ends the process.
    void run(std::span<Step* const> steps);

    /// Forgets a step that the project no longer has.
    void forget(const Step& step);

    /// Call this after the last `run`. It forgets the recalled steps that this build did not have.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    void wait_for_last_build();
    std::vector<StaleStep> find_stale(std::span<Step* const> steps);
    std::vector<StaleStep> take_reconverted(std::vector<Step*>& steps);
    void keep_plain_results(std::vector<Step*>& steps);
    bool keep_result(Step& step);
    bool restore_result(Step& step, const std::string& reason);
    void fetch_results(std::vector<StaleStep>& stale);
    void share_results(std::span<Step* const> steps);
    void convert(const std::vector<StaleStep>& stale);
    void convert_twice(std::vector<StaleStep> stale);
    void check_inputs_are_stored(const Step& step) const;
    void record(const Batch& batch);
    void record_new_result(const Step& step, const std::string& reason, bool is_restored);
    void forget_disproved_digests(const Step& step);
    void save();

    BuildState& state_;
    DependencyCheck& dependencies_;
    BuildLog& log_;
    NinjaSettings ninja_;
    Reconversion reconversion_;
    bool has_history_;  ///< Whether the database knew any result.
    std::future<RecordedSteps> reading_;
    RecordedSteps recorded_;
    std::set<const Recipe*> recorded_recipes_;
    std::set<std::string> disproved_sources_;
    ResultLog result_log_;
    Clock::time_point next_save_;
};

/// Returns the settings for steps that run on this machine.
NinjaSettings local_ninja_settings(const BuildState& state);

}  // namespace kiln::pipeline
