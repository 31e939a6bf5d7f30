#include "pipeline/driver/run/known_results.h"

#include "pipeline/driver/database/results.h"
#include "pipeline/driver/database/steps.h"
#include "pipeline/driver/plan/reason.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {

KnownResults::KnownResults(BuildState& state, DependencyCheck& dependencies, BuildLog& log)
    : state_(state),
      dependencies_(dependencies),
      log_(log),
      has_history_(has_results(state.database)) {}

void KnownResults::recall_last_build() {
    reading_ = std::async(std::launch::async, [&state = state_] {
        return RecordedSteps(state.database, state.target);
    });
}

void KnownResults::wait_for_last_build() {
    if (reading_.valid()) {
        recorded_ = reading_.get();
    }
}

std::vector<StaleStep> KnownResults::reuse_for(std::vector<Step*> steps) {
    const bool reuses = has_history_ && !state_.request.checks_determinism;
    if (reuses) {
        keep_plain_results(steps);
        std::erase_if(steps, [&](Step* step) { return keep_result(*step); });
    }
    std::vector<StaleStep> stale;
    for (Step* step : steps) {
        const std::optional<PreviousRun> previous =
            has_history_ ? find_previous_run(state_.database, state_.target, *step) : std::nullopt;
        std::string reason = reason_for_change(*step, previous, dependencies_);
        if (!reuses || !restore_result(*step, reason)) {
            stale.push_back({step, std::move(reason), previous ? previous->microseconds : 0});
        }
    }
    return stale;
}

void KnownResults::forget_unclaimed_steps() {
    wait_for_last_build();
    recorded_.delete_unclaimed(state_.database);
}

/// Does what `keep_result` does on several threads, for the steps without dependencies to check. It
/// removes those from `steps`.
void KnownResults::keep_plain_results(std::vector<Step*>& steps) {
    if (state_.distrusts_store) {
        return;
    }
    os::parallel_runs(steps.size(), state_.threads, [&](std::size_t first, std::size_t end) {
        for (Step*& step : std::span(steps).subspan(first, end - first)) {
            RecordedSteps::Row* row = recorded_.find(step->key);
            if (row == nullptr) {
                continue;
            }
            if (StepResult result = row->result(); result.details.dependencies.empty()) {
                std::exchange(step, nullptr)->result = std::move(result);
                row->is_claimed = true;
            }
        }
    });
    std::erase(steps, nullptr);
}

bool KnownResults::keep_result(Step& step) {
    RecordedSteps::Row* row = recorded_.find(step.key);
    if (row == nullptr) {
        return false;
    }
    StepResult result = row->result();
    const bool is_lost =
        state_.distrusts_store && result.object && !state_.store.holds(*result.object);
    if (is_lost || !dependencies_.all_hold(result.details.dependencies)) {
        return false;
    }
    step.result = std::move(result);
    row->is_claimed = true;
    return true;
}

bool KnownResults::restore_result(Step& step, const std::string& reason) {
    for (auto& [id, result] : find_results(state_.database, step.key)) {
        if (!dependencies_.all_hold(result.details.dependencies)) {
            continue;
        }
        if (result.object && !state_.store.holds(*result.object)) {
            delete_result(state_.database, id);
            continue;
        }
        step.result = std::move(result);
        record_step(state_.database, state_.target, step, {id, reason, true});
        log_.note_restored(step);
        return true;
    }
    return false;
}

}  // namespace kiln::pipeline
