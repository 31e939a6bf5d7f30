#pragma once

#include <chrono>
#include <span>
#include <string>

#include "pipeline/build/database/steps.h"
#include "pipeline/build/dependency_check.h"
#include "pipeline/build/ninja.h"
#include "pipeline/job/object_store.h"
#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// Gives steps their results: the one that they had, an earlier one from the store, or a new one.
class StepRunner {
public:
    struct Context {
        Database& database;
        DependencyCheck& dependencies;
        const ObjectStore& store;
        Progress& progress;
        Outcome& outcome;
        std::string platform;
        NinjaSettings ninja;

        /// Objects are verified as they are read. Once one has been found damaged, this has all of
        /// them verified beforehand.
        bool distrust_store = false;
    };

    StepRunner(Context context, RecordedSteps recorded);

    /// Throws `StoreDamaged` if an object that a step needs is lost.
    void run(std::span<Step> steps);

    /// Forgets the recorded steps that this build did not have.
    void forget_others();

private:
    bool keep_result(Step& step);
    bool restore_result(Step& step, const std::string& reason);
    void check_inputs_are_stored(const Step& step) const;
    void record(const Batch& batch);

    Context context_;
    RecordedSteps unclaimed_;
    bool has_history_;
    std::chrono::steady_clock::time_point last_save_;
};

}  // namespace kiln::pipeline
