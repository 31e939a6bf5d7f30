#include "pipeline/build/step_runner.h"

#include "pipeline/build/reason.h"

namespace kiln::pipeline {
namespace {

using Clock = std::chrono::steady_clock;

/// A build that is stopped loses no more finished work than this.
constexpr std::chrono::seconds kSaveInterval(1);

void note_sources(const Step& step, std::set<std::string>& sources) {
    if (step.recipe->action != Action::kPlaceholder) {
        sources.insert(step.sources().begin(), step.sources().end());
    }
}

}  // namespace

StepRunner::StepRunner(Context context, RecordedSteps recorded)
    : context_(std::move(context)),
      unclaimed_(std::move(recorded)),
      has_history_(!unclaimed_.empty()) {}

void StepRunner::run(std::span<Step> steps) {
    std::vector<StaleStep> stale;
    for (Step& step : steps) {
        if (keep_result(step)) {
            continue;
        }
        const std::optional<PreviousRun> previous =
            has_history_ ? find_previous_run(context_.database, context_.platform, step)
                         : std::nullopt;
        std::string reason = reason_for_change(step, previous, context_.dependencies);
        if (!restore_result(step, reason)) {
            check_inputs_are_stored(step);
            stale.push_back({&step, std::move(reason), previous ? previous->microseconds : 0});
        }
    }
    if (!stale.empty()) {
        context_.progress.expect(stale.size());
        run_with_ninja(make_batches(stale, context_.ninja.jobs), context_.ninja, context_.progress,
                       [&](const Batch& batch) { record(batch); });
    }
    context_.database.save();
}

bool StepRunner::keep_result(Step& step) {
    const auto found = unclaimed_.find(step.key);
    if (found == unclaimed_.end()) {
        return false;
    }
    StepResult& result = found->second.result;
    const bool is_lost =
        context_.distrust_store && result.object && !context_.store.holds(*result.object);
    if (is_lost || !context_.dependencies.all_hold(result.details.dependencies)) {
        return false;
    }
    step.result = std::move(result);
    unclaimed_.erase(found);
    return true;
}

bool StepRunner::restore_result(Step& step, const std::string& reason) {
    for (auto& [id, result] : find_results(context_.database, step.key)) {
        if (!context_.dependencies.all_hold(result.details.dependencies)) {
            continue;
        }
        if (result.object && !context_.store.holds(*result.object)) {
            delete_result(context_.database, id);
            continue;
        }
        step.result = std::move(result);
        record_step(context_.database, context_.platform, step, {id, reason, true});
        note_sources(step, context_.outcome.restored);
        return true;
    }
    return false;
}

void StepRunner::check_inputs_are_stored(const Step& step) const {
    for (const Input& input : step.inputs) {
        if (step.recipe->action == Action::kCombine && !context_.store.holds(input.digest)) {
            throw StoreDamaged();
        }
    }
}

void StepRunner::record(const Batch& batch) {
    for (const StaleStep* stale : batch.steps) {
        const Step& step = *stale->step;
        note_sources(step, context_.outcome.converted);
        if (step.result.repeatable) {
            const std::int64_t result = insert_result(context_.database, step);
            record_step(context_.database, context_.platform, step, {result, stale->reason, false});
        }
    }
    if (Clock::now() - last_save_ > kSaveInterval) {
        context_.database.save();
        last_save_ = Clock::now();
    }
    const Step& first = *batch.steps.front()->step;
    const bool is_source = first.recipe->action == Action::kConvert;
    context_.progress.advance(
        batch.steps.size(),
        is_source ? first.subject : std::string(batch.converter().name) + " for " + first.subject);
}

void StepRunner::forget_others() {
    for (const auto& [key, step] : unclaimed_) {
        delete_step(context_.database, step.id);
    }
}

}  // namespace kiln::pipeline
