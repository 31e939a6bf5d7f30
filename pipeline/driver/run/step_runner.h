#pragma once

#include <chrono>
#include <span>
#include <string>

#include "pipeline/driver/build_request.h"
#include "pipeline/driver/database/shared_results.h"
#include "pipeline/driver/database/steps.h"
#include "pipeline/driver/plan/dependency_check.h"
#include "pipeline/driver/run/ninja.h"

namespace kiln::pipeline {

/// Gives steps their results: the one that they had, an earlier one from the store, one from the
/// shared cache, or a new one.
class StepRunner {
public:
    struct Context {
        const BuildRequest& request;
        Database& database;
        DependencyCheck& dependencies;
        const ObjectStore& store;
        SharedCache* cache;  ///< Null for none.
        Progress& progress;
        Outcome& outcome;
        NinjaSettings ninja;

        /// Objects are verified as they are read. Once one has been found damaged, this has all of
        /// them verified beforehand.
        bool distrust_store = false;
    };

    /// Leave out the recorded steps to run only a few steps that have changed.
    explicit StepRunner(Context context, std::optional<RecordedSteps> recorded = std::nullopt);

    /// Throws `StoreDamaged` if an object that a step needs is lost. After an interruption it
    /// records what was finished, and ends the process.
    void run(std::span<Step> steps);

    /// Forgets the recorded steps that this build did not have.
    void forget_others();

private:
    std::vector<StaleStep> find_stale(std::span<Step> steps);
    bool keep_result(Step& step);
    bool restore_result(Step& step, const std::string& reason);
    void fetch_results(std::vector<StaleStep>& stale);
    void share_results(std::span<Step> steps);
    void convert(const std::vector<StaleStep>& stale);
    void convert_twice(std::vector<StaleStep> stale);
    void check_inputs_are_stored(const Step& step) const;
    void record(const Batch& batch);

    Context context_;
    std::string target_;
    bool has_history_;
    RecordedSteps unclaimed_;
    std::chrono::steady_clock::time_point last_save_;
};

}  // namespace kiln::pipeline
