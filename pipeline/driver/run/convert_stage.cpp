#include "pipeline/driver/run/convert_stage.h"

#include <algorithm>
#include <future>

#include "pipeline/driver/run/step_runner.h"
#include "pipeline/driver/scan/rule_check.h"
#include "pipeline/driver/scan/source_check.h"

namespace kiln::pipeline {
namespace {

StepRunner::Context runner_context(BuildState& state, DependencyCheck& dependencies,
                                   BuildLog& log) {
    NinjaSettings ninja = local_ninja_settings(state);
    ninja.launcher = state.settings.sections.get(project_settings::kLauncher);
    ninja.holds_here = [&](const Dependency& it) { return dependencies.holds(it); };
    return {state.request, state.database, dependencies, state.store,          state.cache.get(),
            log.progress,  log.outcome,    ninja,        state.distrusts_store};
}

void run_all_steps(BuildState& state, const StepRunner::Context& context) {
    auto recorded =
        std::async(std::launch::async, [&] { return read_steps(state.database, state.target); });
    state.plan = {
        std::make_unique<Planner>(state.settings, state.request.target, state.scan.identities)};
    Planner& planner = *state.plan.planner;
    Phases& phases = state.plan.phases;
    const std::vector<Source>& sources = state.scan.sources;

    phases.push_back(planner.convert(sources, Planner::Turn::kUsers));
    StepRunner runner(context, recorded.get());
    const auto run_last_phase = [&] {
        runner.run(phases.back());
        planner.learn_from(phases.back());
    };
    run_last_phase();
    phases.push_back(planner.convert(sources, Planner::Turn::kUsed));
    run_last_phase();
    phases.push_back(planner.stand_in(sources, phases));
    do {
        run_last_phase();
        phases.push_back(planner.combine());
    } while (!phases.back().empty());
    runner.forget_others();
}

std::vector<Diagnostic> check_sources_and_rules(const BuildState& state) {
    const std::vector<Source>& sources = state.scan.sources;
    const Target& target = state.request.target;
    std::vector<Diagnostic> all;
    for (const std::vector<Diagnostic>& faults :
         {check_sources(sources, state.plan.phases, target), check_rules(state.settings, sources),
          check_variant_patterns(state.settings, target, sources), state.plan.planner->strays()}) {
        all.insert(all.end(), faults.begin(), faults.end());
    }
    return all;
}

/// Every field but the diagnostics counts, so that a new one is compared too.
bool tell_the_same(StepDetails a, StepDetails b) {
    a.diagnostics.clear();
    b.diagnostics.clear();
    return a == b;
}

/// Copies a step's new result into its old one, to which the link points. Returns false if the two
/// differ in something that was planned from, and the old one is then of no more use.
bool take_new_bytes(Step& step, Step edited) {
    StepResult& old = step.result;
    StepResult& now = edited.result;
    if (!stands_alone(now) || old.outputs.size() != now.outputs.size() ||
        !tell_the_same(old.details, now.details)) {
        return false;
    }
    for (Output& output : old.outputs) {
        const auto counterpart = std::ranges::find_if(now.outputs, [&](const Output& it) {
            return it.kind == output.kind && it.name == output.name;
        });
        if (counterpart == now.outputs.end()) {
            return false;
        }
        output.size = counterpart->size;
        output.checksum = counterpart->checksum;
    }
    old.object = now.object;
    old.details.diagnostics = std::move(now.details.diagnostics);
    step.inputs = std::move(edited.inputs);
    step.key = edited.key;
    return true;
}

Changed<const Step*> run_edited_steps(BuildState& state, std::span<const Edit> edits,
                                      const StepRunner::Context& context) {
    std::vector<Step> edited;
    for (const auto& [source, step] : edits) {
        if (!source->failure.empty()) {
            return {.is_all = true};
        }
        edited.push_back(state.plan.planner->with_new_content(*step, *source));
    }
    StepRunner(context).run(edited);

    Changed<const Step*> changed{.is_all = false};
    for (std::size_t index = 0; index < edits.size(); ++index) {
        if (!take_new_bytes(*edits[index].step, std::move(edited[index]))) {
            return {.is_all = true};
        }
        changed.items.push_back(edits[index].step);
    }
    return changed;
}

}  // namespace

Changed<const Step*> convert(BuildState& state, const Edits& edits, DependencyCheck& dependencies,
                             BuildLog& log) {
    const StepRunner::Context context = runner_context(state, dependencies, log);
    Changed<const Step*> changed;
    if (!edits.is_all) {
        changed = run_edited_steps(state, edits.items, context);
    }
    if (changed.is_all) {
        run_all_steps(state, context);
        state.plan.faults = check_sources_and_rules(state);
    }
    log.end_stage("convert");
    return changed;
}

NinjaSettings local_ninja_settings(const BuildState& state) {
    return {.jobs = state.request.jobs,
            .time_limit =
                std::chrono::seconds(state.settings.sections.get(project_settings::kTimeLimit)),
            .libraries = &state.scan.libraries};
}

}  // namespace kiln::pipeline
