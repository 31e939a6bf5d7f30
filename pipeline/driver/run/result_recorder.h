#pragma once

#include <chrono>
#include <set>

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/build_state.h"
#include "pipeline/driver/database/result_log.h"
#include "pipeline/driver/run/batches.h"

namespace kiln::pipeline {

/// Writes new results to the database and to the store's log.
class ResultRecorder {
public:
    ResultRecorder(BuildState& state, BuildLog& log);

    /// Records the results of a batch that has ended, and saves now and then.
    void record_converted(const Batch& batch);

    /// Records a result that came from the shared cache.
    void record_fetched(const StaleStep& stale);

    /// Deletes every result of these steps. It deletes them from the log too, so that a new
    /// database cannot bring them back.
    void delete_results(std::span<const StaleStep> steps);

    /// Makes all that was recorded outlast this process.
    void save();

    /// Call this after the last result. The caller saves the database.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    void record_new_result(const Step& step, const std::string& reason, bool is_restored);
    void forget_disproved_digests(const Step& step);

    BuildState& state_;
    BuildLog& log_;
    std::set<const Recipe*> recorded_recipes_;
    std::set<std::string> disproved_sources_;
    ResultLog result_log_;
    Clock::time_point next_save_;
};

}  // namespace kiln::pipeline
