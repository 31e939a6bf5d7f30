#include "pipeline/driver/run/step_runner.h"

#include <algorithm>

#include "pipeline/driver/database/shared_results.h"
#include "pipeline/driver/database/steps.h"
#include "pipeline/driver/run/determinism.h"
#include "pipeline/os/interruption.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {
namespace {

/// Returns whether this machine should run the steps that someone is waiting for, since a farm
/// would gain too little to be worth its queue.
bool is_quicker_here(std::span<const StaleStep> stale, int jobs) {
    constexpr std::chrono::seconds kLongestLocalWait(10);
    std::chrono::microseconds work{};
    for (const StaleStep& step : stale) {
        work += std::chrono::microseconds(step.estimated_microseconds());
    }
    return std::ssize(stale) <= jobs || work / jobs <= kLongestLocalWait;
}

}  // namespace

NinjaSettings local_ninja_settings(const BuildState& state) {
    return {.jobs = state.request.jobs,
            .time_limit =
                std::chrono::seconds(state.settings.sections.get(project_settings::kTimeLimit)),
            .libraries = &state.scan.libraries};
}

StepRunner::StepRunner(BuildState& state, DependencyCheck& dependencies, BuildLog& log)
    : state_(state),
      dependencies_(dependencies),
      log_(log),
      ninja_(local_ninja_settings(state)),
      reconversion_(state.request.reconverted, state.scan.sources),
      known_(state, dependencies, log),
      recorder_(state, log) {
    ninja_.launcher = state.settings.sections.get(project_settings::kLauncher);
    ninja_.holds_here = [&](const Dependency& it) { return dependencies.holds(it); };
}

void StepRunner::run(std::span<Step* const> steps) {
    if (steps.empty()) {
        return;
    }
    known_.wait_for_last_build();
    std::vector<StaleStep> stale = find_stale(steps);
    if (state_.cache) {
        fetch_results(stale);
    }
    for (const StaleStep& it : stale) {
        check_inputs_are_stored(*it.step);
    }
    if (!stale.empty()) {
        log_.progress.expect(stale.size());
        state_.request.checks_determinism ? convert_twice(stale) : convert(stale);
    }
    if (os::Interruption::has_come()) {
        recorder_.save();
        log_.progress.print("Stopped; the next build goes on from here");
        os::Interruption::give_way();
    }
    if (state_.cache && state_.cache->takes_results()) {
        recorder_.save();
        share_results(steps);
    }
}

std::vector<StaleStep> StepRunner::find_stale(std::span<Step* const> steps) {
    std::vector<StaleStep> reconverted;
    std::vector<Step*> others;
    others.reserve(steps.size());
    for (Step* step : steps) {
        if (reconversion_.includes(*step)) {
            reconverted.push_back({step, "--reconvert asked for it"});
        } else {
            others.push_back(step);
        }
    }
    recorder_.delete_results(reconverted);
    std::vector<StaleStep> stale = known_.reuse_for(std::move(others));
    stale.insert(stale.begin(), reconverted.begin(), reconverted.end());
    return stale;
}

void StepRunner::convert(const std::vector<StaleStep>& stale) {
    NinjaSettings settings = ninja_;
    // With a launcher, the number of jobs is meant for the farm.
    const int local_jobs = std::min(settings.jobs, os::processor_count());
    if (state_.request.stays && !settings.launcher.empty() && is_quicker_here(stale, local_jobs)) {
        settings.launcher.clear();
        settings.jobs = local_jobs;
    }
    run_with_ninja(stale, settings, log_.progress,
                   [&](const Batch& batch) { recorder_.record_converted(batch); });
}

/// The first run goes in the opposite order, and fills new memory with other bytes. That shows a
/// result which depends on the order of the jobs, or on uninitialized memory.
void StepRunner::convert_twice(std::vector<StaleStep> stale) {
    NinjaSettings unusual = ninja_;
    unusual.variables.emplace_back("MALLOC_PERTURB_=165");
    const std::vector<StaleStep> backwards(stale.rbegin(), stale.rend());
    run_with_ninja(backwards, unusual, log_.progress, [](const Batch& /*batch*/) {});
    std::map<const Step*, StepResult> earlier;
    for (StaleStep& it : stale) {
        earlier[it.step] = std::move(it.step->result);
        it.reason = "determinism was checked";
    }
    run_with_ninja(stale, ninja_, log_.progress, [&](const Batch& batch) {
        for (const StaleStep* it : batch.steps) {
            compare_results(earlier.at(it->step), *it->step, state_.store);
        }
        recorder_.record_converted(batch);
    });
}

void StepRunner::fetch_results(std::vector<StaleStep>& stale) {
    const auto wanted = std::ranges::stable_partition(
        stale, [&](const StaleStep& it) { return reconversion_.includes(*it.step); });
    std::vector<CacheItem> items;
    for (const StaleStep& it : wanted) {
        items.push_back({it.step->key, &it.step->result});
    }
    log_.progress.show_stage("fetching from the cache");
    state_.cache->fetch(items,
                        [&](auto dependencies) { return dependencies_.all_hold(dependencies); });
    auto item = items.begin();
    for (StaleStep& it : wanted) {
        if (item++->is_done) {
            recorder_.record_fetched(it);
            note_shared(state_.database, state_.cache->identity(), *it.step);
            it.step = nullptr;
        }
    }
    std::erase_if(stale, [](const StaleStep& it) { return it.step == nullptr; });
}

/// It shares the results of earlier builds too, so that a server with a warm store fills a new
/// cache.
void StepRunner::share_results(std::span<Step* const> steps) {
    const Digest cache = state_.cache->identity();
    std::vector<const Step*> unshared;
    std::vector<CacheItem> items;
    for (Step* step : steps) {
        if (step->result.repeatable && !is_shared(state_.database, cache, *step)) {
            unshared.push_back(step);
            items.push_back({step->key, &step->result});
        }
    }
    log_.progress.show_stage("filling the cache");
    state_.cache->share(items);
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].is_done) {
            note_shared(state_.database, cache, *unshared[index]);
        }
    }
}

void StepRunner::check_inputs_are_stored(const Step& step) const {
    if (step.recipe->action != Action::kCombine) {
        return;
    }
    for (const Input& input : step.gathering->inputs) {
        if (!state_.store.holds(input.digest)) {
            throw StoreDamaged();
        }
    }
}

void StepRunner::forget(const Step& step) { delete_step(state_.database, state_.target, step); }

void StepRunner::finish() {
    known_.forget_unclaimed_steps();
    recorder_.finish();
}

}  // namespace kiln::pipeline
