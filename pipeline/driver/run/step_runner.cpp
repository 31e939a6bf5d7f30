#include "pipeline/driver/run/step_runner.h"

#include <algorithm>

#include "pipeline/driver/plan/reason.h"
#include "pipeline/driver/run/determinism.h"
#include "pipeline/os/interruption.h"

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

std::string title_of(const Batch& batch) {
    const Step& first = *batch.steps.front()->step;
    switch (first.recipe->action) {
        case Action::kCombine: return std::string(batch.converter().name) + " for " + first.subject;
        case Action::kPlaceholder: return "a placeholder for " + first.subject;
        case Action::kExport: return "the export to " + first.subject;
        case Action::kConvert: break;
    }
    return first.subject;
}

}  // namespace

StepRunner::StepRunner(Context context, std::optional<RecordedSteps> recorded)
    : context_(std::move(context)),
      target_(context_.request.target.name()),
      has_history_(!recorded || !recorded->empty()),
      unclaimed_(std::move(recorded).value_or(RecordedSteps())) {}

void StepRunner::run(std::span<Step> steps) {
    std::vector<StaleStep> stale = find_stale(steps);
    if (context_.cache != nullptr) {
        fetch_results(stale);
    }
    for (const StaleStep& it : stale) {
        check_inputs_are_stored(*it.step);
    }
    if (!stale.empty()) {
        context_.progress.expect(stale.size());
        context_.request.checks_determinism ? convert_twice(stale) : convert(stale);
    }
    context_.database.save();
    if (os::Interruption::has_come()) {
        context_.progress.print("Stopped; the next build goes on from here");
        os::Interruption::give_way();
    }
    if (context_.cache != nullptr && context_.cache->takes_results()) {
        share_results(steps);
    }
}

std::vector<StaleStep> StepRunner::find_stale(std::span<Step> steps) {
    const bool reuses = !context_.request.checks_determinism;
    std::vector<StaleStep> stale;
    for (Step& step : steps) {
        if (reuses && keep_result(step)) {
            continue;
        }
        const std::optional<PreviousRun> previous =
            has_history_ ? find_previous_run(context_.database, target_, step) : std::nullopt;
        std::string reason = reason_for_change(step, previous, context_.dependencies);
        if (!reuses || !restore_result(step, reason)) {
            stale.push_back({&step, std::move(reason), previous ? previous->microseconds : 0});
        }
    }
    return stale;
}

void StepRunner::convert(const std::vector<StaleStep>& stale) {
    run_with_ninja(stale, context_.ninja, context_.progress,
                   [&](const Batch& batch) { record(batch); });
}

/// The first time in the opposite order, and with new memory full of other bytes, which brings out
/// what depends on either.
void StepRunner::convert_twice(std::vector<StaleStep> stale) {
    NinjaSettings unusual = context_.ninja;
    unusual.variables.emplace_back("MALLOC_PERTURB_=165");
    const std::vector<StaleStep> backwards(stale.rbegin(), stale.rend());
    run_with_ninja(backwards, unusual, context_.progress, [](const Batch& /*batch*/) {});
    std::map<const Step*, StepResult> earlier;
    for (StaleStep& it : stale) {
        earlier[it.step] = std::move(it.step->result);
        it.reason = "determinism was checked";
    }
    run_with_ninja(stale, context_.ninja, context_.progress, [&](const Batch& batch) {
        for (const StaleStep* it : batch.steps) {
            compare_results(earlier.at(it->step), *it->step, context_.store);
        }
        record(batch);
    });
}

void StepRunner::fetch_results(std::vector<StaleStep>& stale) {
    std::vector<CacheItem> items;
    for (const StaleStep& it : stale) {
        items.push_back({it.step->key, &it.step->result});
    }
    context_.progress.show_stage("fetching from the cache");
    context_.cache->fetch(
        items, [&](auto dependencies) { return context_.dependencies.all_hold(dependencies); });
    std::vector<StaleStep> rest;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Step& step = *stale[index].step;
        if (!items[index].is_done) {
            rest.push_back(std::move(stale[index]));
            continue;
        }
        record_step(context_.database, target_, step,
                    {insert_result(context_.database, step), stale[index].reason, true});
        note_shared(context_.database, context_.cache->identity(), step);
        note_sources(step, context_.outcome.restored);
    }
    stale = std::move(rest);
}

/// Also those of earlier builds, so that a server with a warm store fills a new cache.
void StepRunner::share_results(std::span<Step> steps) {
    const Digest cache = context_.cache->identity();
    std::vector<const Step*> unshared;
    std::vector<CacheItem> items;
    for (Step& step : steps) {
        if (step.result.repeatable && !is_shared(context_.database, cache, step)) {
            unshared.push_back(&step);
            items.push_back({step.key, &step.result});
        }
    }
    context_.progress.show_stage("filling the cache");
    context_.cache->share(items);
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].is_done) {
            note_shared(context_.database, cache, *unshared[index]);
        }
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
        record_step(context_.database, target_, step, {id, reason, true});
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
            record_step(context_.database, target_, step, {result, stale->reason, false});
        }
        if (step.result.started > 0) {
            context_.outcome.spans.push_back({step.subject, std::string(batch.converter().name),
                                              step.result.started, step.result.microseconds});
        }
    }
    if (Clock::now() - last_save_ > kSaveInterval) {
        context_.database.save();
        last_save_ = Clock::now();
    }
    context_.progress.advance(batch.steps.size(), title_of(batch));
}

void StepRunner::forget_others() {
    for (const auto& [key, step] : unclaimed_) {
        delete_step(context_.database, step.id);
    }
}

}  // namespace kiln::pipeline
