#include "pipeline/driver/run/convert_stage.h"

#include <algorithm>

#include "pipeline/driver/plan/outdated.h"
#include "pipeline/driver/run/phase_updater.h"
#include "pipeline/driver/scan/source_check.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

/// The first phases are the conversions of each `Turn`.
constexpr std::size_t kTurns = 2;

/// Planning a whole turn is quicker than finding the places of more steps than this.
constexpr std::size_t kMostSingleSteps = 256;

/// What the finished steps offer and ask for.
struct Requests {
    RequestBoard board;
    AssetUses uses;

    void learn_from(const Phase& phase) {
        for (const std::unique_ptr<Step>& step : phase) {
            if (!step->result.details.empty()) {
                board.post(step->recipe->converter->name, step->sources().front(), step->result);
                uses.learn_from(step->result);
            }
        }
    }
};

/// Takes the phases in order, and plans as little of each as the changes so far allow.
struct PlanUpdate {
    BuildState& state;
    const SourceChanges& sources;
    const StepChanges& steps;
    PhaseUpdater& updater;
    Plan& plan = state.plan;
    OutdatedSteps outdated{sources};

    void run() {
        convert_sources(Turn::kUsers, sources.is_all);
        const bool has_new_uses = steps.affects(&StepDetails::references) && learn_uses();
        convert_sources(Turn::kUsed, sources.is_all || has_new_uses);
        if (has_new_uses || affects_later_phases()) {
            run_later_phases();
        }
    }

    void convert_sources(Turn turn, bool plans_all) {
        const auto index = static_cast<std::size_t>(turn);
        Phase& phase = plan.phases[index];
        const std::vector<std::string> paths =
            plans_all ? std::vector<std::string>() : affected_paths(phase);
        const auto has_companions = [&](const std::string& it) {
            return involves_companions(it, turn);
        };
        if (plans_all || paths.size() > kMostSingleSteps ||
            std::ranges::any_of(paths, has_companions)) {
            Conversions all = plan.planner->convert(state.scan.sources, turn, plan.uses);
            plan.companions[index] = std::move(all.companions);
            updater.replace_all(phase, std::move(all.steps));
            return;
        }
        std::vector<Source> few;
        for (const std::string& path : paths) {
            if (const Source* source = find_source(state.scan.sources, path)) {
                few.push_back(*source);
            }
        }
        updater.replace(phase, paths, plan.planner->convert(few, turn, plan.uses).steps);
    }

    /// Returns the changed sources and those of the phase's outdated steps, in scan order.
    std::vector<std::string> affected_paths(const Phase& phase) const {
        std::vector<std::string> paths = sources.changed;
        for (const std::unique_ptr<Step>& step : phase) {
            if (outdated.may_include(*step)) {
                paths.push_back(step->subject);
            }
        }
        std::ranges::sort(paths, in_scan_order);
        paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
        return paths;
    }

    /// Returns whether the file is a companion, or may have some. Those are planned together.
    bool involves_companions(const std::string& path, Turn turn) const {
        const ConverterSpec* converter = converter_for(state, path);
        const CompanionPlan& companions = plan.companions[static_cast<std::size_t>(turn)];
        return has_turn(converter, turn) &&
               (!companion_of(path, converter->companion_mark).empty() ||
                companions.owners.contains(asset_name(path)));
    }

    /// Records how the first turn's steps use assets, and returns whether that has changed.
    bool learn_uses() {
        AssetUses uses;
        for (const std::unique_ptr<Step>& step : plan.phases.front()) {
            uses.learn_from(step->result);
        }
        const bool are_new = uses != plan.uses;
        plan.uses = std::move(uses);
        return are_new;
    }

    bool affects_later_phases() const {
        const auto feeds_them = [&](const Step* it) {
            return it != nullptr &&
                   (!stands_alone(it->result) || makes_any(it->result, plan.wanted_assets));
        };
        const auto is_felt = [&](const Replacement& it) {
            return feeds_them(it.old.get()) || feeds_them(it.now);
        };
        const auto is_outdated = [&](const Step& it) { return outdated.may_include(it); };
        return steps.is_all || !sources.came_or_went.empty() ||
               std::ranges::any_of(steps.replaced, is_felt) ||
               std::ranges::any_of(steps_of(std::span(plan.phases).subspan(kTurns)), is_outdated);
    }

    /// Runs the placeholders, and then the steps that were asked for.
    void run_later_phases() {
        Requests requests;
        plan.wanted_assets.clear();
        for (const Phase& phase : std::span(plan.phases).first(kTurns)) {
            requests.learn_from(phase);
        }
        Phase planned = plan.planner->stand_in(state.scan.sources,
                                               std::span(plan.phases).first(kTurns), requests.uses);
        for (std::size_t index = kTurns;
             index == kTurns || index < plan.phases.size() || !planned.empty(); ++index) {
            plan.phases.resize(std::max(plan.phases.size(), index + 1));
            updater.replace_all(plan.phases[index], std::move(planned));
            requests.learn_from(plan.phases[index]);
            offer_wanted_assets(requests.board, std::span(plan.phases).first(index + 1));
            planned = plan.planner->combine(requests.board.take_requested(), requests.uses);
        }
    }

    void offer_wanted_assets(RequestBoard& board, std::span<const Phase> finished) {
        AssetNames wanted = board.wanted_assets();
        if (wanted.empty()) {
            return;
        }
        for (const Step& step : steps_of(finished)) {
            board.offer_assets(wanted, step.sources().front(), step.result);
        }
        plan.wanted_assets.merge(wanted);
    }
};

SideFiles side_files_of(const Phases& phases) {
    SideFiles files;
    for (const Step& step : steps_of(phases)) {
        for (const Dependency& dependency : step.result.details.dependencies) {
            if (dependency.probe == Probe::kContent || dependency.probe == Probe::kProgram) {
                files[dependency.subject].was_found |= dependency.answer != kNoFile;
            }
        }
    }
    return files;
}

void check_files_without_steps(BuildState& state, const SourceChanges& changes) {
    Plan& plan = state.plan;
    plan.side_files = side_files_of(plan.phases);
    plan.faults =
        check_sources(state.scan.sources, plan.side_files, state.settings, state.request.target);
    std::ranges::copy(state.scan.shadowed, std::back_inserter(plan.faults));
    plan.rule_check->update(state.scan.sources, changes);
    std::ranges::move(plan.rule_check->faults(), std::back_inserter(plan.faults));
    for (const CompanionPlan& companions : plan.companions) {
        std::ranges::copy(companions.strays, std::back_inserter(plan.faults));
    }
}

}  // namespace

StepChanges convert(BuildState& state, const SourceChanges& sources, DependencyCheck& dependencies,
                    BuildLog& log) {
    StepChanges steps{.is_all = sources.is_all};
    StepRunner runner(state, dependencies, log);
    if (sources.is_all) {
        runner.recall_last_build();
        state.plan.phases.resize(kTurns);
        state.plan.planner = std::make_unique<Planner>(state.settings, state.request.target,
                                                       state.scan.identities, state.threads);
        state.plan.rule_check = std::make_unique<RuleCheck>(state.settings, state.request.target);
    }
    PhaseUpdater updater(runner, dependencies, steps);
    PlanUpdate{state, sources, steps, updater}.run();
    runner.finish();

    if (steps.affects(&StepDetails::dependencies) || !sources.came_or_went.empty()) {
        check_files_without_steps(state, sources);
    }
    log.end_stage("convert");
    return steps;
}

}  // namespace kiln::pipeline
