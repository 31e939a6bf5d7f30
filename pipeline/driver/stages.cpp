#include "pipeline/driver/stages.h"

#include <algorithm>
#include <ranges>

#include "pipeline/driver/base_stage.h"
#include "pipeline/driver/build_log.h"
#include "pipeline/driver/database/build_record.h"
#include "pipeline/driver/database/store_upkeep.h"
#include "pipeline/driver/outer_inputs.h"
#include "pipeline/driver/reports/pages.h"
#include "pipeline/driver/reports/report_stage.h"
#include "pipeline/driver/run/convert_stage.h"
#include "pipeline/driver/scan/scan_stage.h"
#include "pipeline/os/parallel.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

/// Covers all that a build stands on, but for the dependencies that converters discover.
Digest digest_inputs(const BuildState& state) {
    const BuildRequest& request = state.request;
    Hasher hasher;
    hasher.add(state.scan.linker)
        .add(text_of(state.settings_text))
        .add(request.overrides.to_text());
    hasher.add(request.keep_going ? 1 : 0).add(request.strict ? 1 : 0);
    hasher.add(request.cache.is_read_only ? "" : request.cache.place);
    hasher.add(state.base ? state.base->manifest().build() : 0);
    for (const auto& [converter, identity] : state.scan.identities) {
        hasher.add(identity);
    }
    for (const Source& source : state.scan.sources) {
        hasher.add(source.path).add(source.digest).add(source.failure);
    }
    return hasher.finish();
}

/// Gives the outcome the last build's result if nothing has changed, and returns whether it did.
bool repeat_last_build(BuildState& state, const Digest& inputs, DependencyCheck& dependencies,
                       Outcome& outcome) {
    const BuildRequest& request = state.request;
    if (request.stays || request.checks_determinism || !request.reports_folder.empty()) {
        return false;  // These need the steps in memory.
    }
    const std::optional<BuildRecord> last = find_build(state.database, state.target);
    if (!last || last->inputs != inputs || (last->published && !output_is_untouched(state)) ||
        !page::has_stamp(report_path(request.target), inputs.hex()) ||
        !dependencies.all_hold(read_build_dependencies(state.database, state.target))) {
        return false;
    }
    outcome.diagnostics = read_build_diagnostics(state.database, state.target);
    settle_severities(state.settings, request.strict, outcome.diagnostics);
    outcome.published = last->published;
    return true;
}

/// Brings the set of entries up to date with the steps' results.
LinkChanges update_entries(BuildState& state, const Changed<const Step*>& steps) {
    LinkSet& set = state.link.set;
    if (!steps.is_all) {
        LinkChanges changes{.is_all = false};
        for (const Step* step : steps.items) {
            set.update(step->result, changes);
        }
        if (!set.affects_sharing(changes.rewritten)) {
            return changes;
        }
    }
    set = LinkSet(*state.request.link_rules);
    for (const Step& step : std::views::join(state.plan.phases)) {
        set.add(step.sources().front(), step.result);
    }
    state.link.collisions = set.finish();
    set.share_equal_entries();
    return {.is_all = true};
}

LinkChanges link(BuildState& state, const Changed<const Step*>& steps, BuildLog& log) {
    log.progress.show_stage("linking");
    LinkChanges changes = update_entries(state, steps);
    LinkInputs inputs(state.link.set, state.settings, state.store, state.base.get());
    run_link_checks(inputs, state.request.target, changes, state.link.findings);
    log.end_stage("link");
    return changes;
}

/// Gives the outcome every fault that stands. Returns those that belong to no step.
std::vector<Diagnostic> gather_faults(const BuildState& state, Outcome& outcome) {
    std::vector<Diagnostic> own = all_faults(state.link.findings, state.settings);
    std::ranges::copy(state.link.collisions, std::back_inserter(own));
    std::ranges::copy(state.plan.faults, std::back_inserter(own));

    outcome.diagnostics = own;
    for (const Step& step : std::views::join(state.plan.phases)) {
        std::ranges::copy(step.result.details.diagnostics, std::back_inserter(outcome.diagnostics));
    }
    settle_severities(state.settings, state.request.strict, outcome.diagnostics);

    // Not even --strict lets the cache fail a build.
    if (const auto warning = state.cache ? state.cache->warning() : std::nullopt) {
        outcome.diagnostics.push_back(*warning);
    }
    return own;
}

void publish(BuildState& state, const LinkChanges& entries, BuildLog& log) {
    Outcome& outcome = log.outcome;
    outcome.published = outcome.ok() || state.request.keep_going;
    if (!outcome.published) {
        state.publisher.reset();
        return;
    }
    if (!state.publisher) {
        const Publication publication{OutputFolder(state.request.target.folder()),
                                      state.link.set,
                                      state.settings,
                                      state.store,
                                      state.scan.linker,
                                      std::min(state.request.jobs, os::processor_count()),
                                      state.base.get()};
        state.publisher =
            std::make_unique<Publisher>(publication, read_published(state.database, state.target));
    }
    state.publisher->publish(entries, !outcome.ok());
    record_published(state.database, state.target, state.publisher->files());
    log.end_stage("publish");
}

/// Lets the next build stop early, unless it should try a failed step or cache again.
void remember_build(BuildState& state, const BuildRecord& record,
                    std::span<const Diagnostic> own_faults) {
    const auto is_repeatable = [](const Step& it) { return it.result.repeatable; };
    if (std::ranges::all_of(std::views::join(state.plan.phases), is_repeatable) &&
        !(state.cache && state.cache->warning())) {
        record_build(state.database, state.target, record, own_faults);
    }
    if (state.request.target.variant.empty()) {
        state.scan.digests->forget_unused_sources(state.database);
    }
}

void save(BuildState& state) {
    state.scan.digests->save(state.database);
    state.database.save();
}

}  // namespace

void run_stages(BuildState& state, const Edits& edits, Outcome& outcome) {
    BuildLog log{outcome};
    scan(state, edits, log);
    if (!open_base(state, outcome)) {
        save(state);
        return;
    }

    // The digest takes time for each source, and the build after a watcher's can do without it.
    const auto inputs = edits.is_all ? std::optional(digest_inputs(state)) : std::nullopt;
    DependencyCheck dependencies(*state.scan.digests, state.scan.sources, state.base.get());
    if (inputs && repeat_last_build(state, *inputs, dependencies, outcome)) {
        note_inputs(state, outcome);
        save(state);
        return;
    }

    delete_build(state.database, state.target);
    const Changed<const Step*> steps = convert(state, edits, dependencies, log);
    const LinkChanges entries = link(state, steps, log);
    const std::vector<Diagnostic> own_faults = gather_faults(state, outcome);
    publish(state, entries, log);
    if (inputs) {
        remember_build(state, {*inputs, outcome.published}, own_faults);
    }
    if (steps.is_all) {
        note_inputs(state, outcome);
    }
    keep_store_within(state.settings.sections.get(project_settings::kStoreLimit), state.database,
                      state.store);
    save(state);
    report(state, inputs ? inputs->hex() : "", log);
}

}  // namespace kiln::pipeline
