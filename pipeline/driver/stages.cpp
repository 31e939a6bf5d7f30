#include "pipeline/driver/stages.h"

#include <algorithm>
#include <ranges>

#include "pipeline/driver/base_stage.h"
#include "pipeline/driver/build_log.h"
#include "pipeline/driver/database/build_record.h"
#include "pipeline/driver/database/shared_results.h"
#include "pipeline/driver/database/store_upkeep.h"
#include "pipeline/driver/outer_inputs.h"
#include "pipeline/driver/reports/pages.h"
#include "pipeline/driver/reports/report_stage.h"
#include "pipeline/driver/run/convert_stage.h"
#include "pipeline/driver/scan/scan_stage.h"
#include "pipeline/link/arrangement.h"
#include "pipeline/os/parallel.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

/// Returns a digest for each few thousand sources.
std::vector<Digest> digest_sources(std::span<const Source> sources, int threads) {
    constexpr std::size_t kPartSize = 4096;
    std::vector<Digest> parts(sources.size() / kPartSize + 1);
    os::parallel_for(parts.size(), threads, [&](std::size_t index) {
        std::string text;
        for (const Source& it : sources.subspan(index * kPartSize) | std::views::take(kPartSize)) {
            text.append(it.path).append(1, '\0').append(it.failure).append(1, '\0');
            text.append(text_of(it.digest.bytes));
        }
        parts[index] = digest_of(bytes_of(text));
    });
    return parts;
}

/// Returns a digest of all of a build's inputs, except the dependencies that converters discover.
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
    for (const Digest& part : digest_sources(state.scan.sources, state.threads)) {
        hasher.add(part);
    }
    return hasher.finish();
}

/// Returns the last build's record if nothing has changed since, and its output is still there.
std::optional<BuildRecord> find_equal_build(BuildState& state, const Digest& inputs,
                                            DependencyCheck& dependencies) {
    const BuildRequest& request = state.request;
    if (request.checks_determinism || !request.reconverted.empty()) {
        return std::nullopt;
    }
    const std::optional<BuildRecord> last = find_build(state.database, state.target);
    if (!last || last->inputs != inputs || (last->published && !output_is_untouched(state)) ||
        !page::has_stamp(report_path(request.target), inputs.hex()) ||
        OutputFolder(request.target.folder()).has_leftovers() ||
        !dependencies.all_hold(read_build_dependencies(state.database, state.target))) {
        return std::nullopt;
    }
    return last;
}

void repeat_build(BuildState& state, const BuildRecord& last, Outcome& outcome) {
    outcome.diagnostics = read_build_diagnostics(state.database, state.target);
    settle_severities(state.settings, state.request.strict, outcome.diagnostics);
    outcome.published = last.published;
    note_inputs(state, outcome);
    state.database.save();
}

/// Returns whether a watcher was woken by something that changes no source and no step.
bool is_idle(const SourceChanges& sources, const StepChanges& steps) {
    return !sources.is_all && sources.changed.empty() && !steps.is_all && steps.replaced.empty();
}

/// Brings the set of entries up to date with the steps' results.
LinkChanges update_entries(BuildState& state, const StepChanges& steps) {
    LinkSet& set = state.link.set;
    LinkChanges changes{.is_all = false};
    const auto replace = [&](const Replacement& it) {
        return it.old && it.now != nullptr &&
               it.old->sources().front() == it.now->sources().front() &&
               set.replace(it.old->result, it.now->sources().front(), it.now->result, changes);
    };
    if (!steps.is_all && std::ranges::all_of(steps.replaced, replace) &&
        !set.affects_sharing(changes.rewritten)) {
        return changes;
    }
    set = LinkSet(*state.request.link_rules);
    set.reserve(std::ranges::distance(steps_of(state.plan.phases)));
    for (const Step& step : steps_of(state.plan.phases)) {
        set.add(step.sources().front(), step.result);
    }
    state.link.faults = set.finish();
    std::ranges::move(
        arrange_entries(set, state.settings, state.store, state.base.get(), state.request.target),
        std::back_inserter(state.link.faults));
    return {.is_all = true};
}

LinkChanges link(BuildState& state, const StepChanges& steps, BuildLog& log) {
    log.progress.show_stage("linking");
    LinkChanges changes = update_entries(state, steps);
    LinkInputs inputs(state.link.set, state.settings, state.store, state.base.get());
    run_link_checks(inputs, state.request.target, changes, state.link.findings);
    log.end_stage("link");
    return changes;
}

/// Puts all diagnostics into the outcome, and returns those that belong to no step.
std::vector<Diagnostic> gather_faults(const BuildState& state, Outcome& outcome) {
    std::vector<Diagnostic> own = all_faults(state.link.findings, state.settings);
    std::ranges::copy(state.link.faults, std::back_inserter(own));
    std::ranges::copy(state.plan.faults, std::back_inserter(own));

    outcome.diagnostics = own;
    for (const Step& step : steps_of(state.plan.phases)) {
        std::ranges::copy(step.result.details.diagnostics, std::back_inserter(outcome.diagnostics));
    }
    settle_severities(state.settings, state.request.strict, outcome.diagnostics);
    if (const auto warning = state.cache ? state.cache->warning() : std::nullopt) {
        add_machine_warning(*warning, state.settings, outcome);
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
                                      state.threads,
                                      state.base.get(),
                                      state.request.stays};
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
    if (std::ranges::all_of(steps_of(state.plan.phases), is_repeatable) &&
        !(state.cache && state.cache->warning())) {
        record_build(state.database, state.target, record, own_faults);
    }
    if (state.request.target.variant.empty()) {
        state.scan.digests->forget_unused();
    }
}

void add_spans_of_steps(BuildLog& log) {
    for (const Step* step : log.timed_steps) {
        log.outcome.spans.push_back({step->subject, std::string(step->recipe->converter->name),
                                     step->result.started, step->result.microseconds});
    }
}

}  // namespace

void run_stages(BuildState& state, const Edits& edits, Outcome& outcome) {
    BuildLog log{outcome};
    const SourceChanges sources = scan(state, edits, log);
    if (!open_base(state, outcome)) {
        state.database.save();
        return;
    }
    open_cache(state);
    if (state.cache && !state.request.stays) {
        notice_pruning(state.database, *state.cache, state.target);
    }

    // The digest takes time for each source, and the build after a watcher's can do without it.
    const auto inputs = edits.is_all ? std::optional(digest_inputs(state)) : std::nullopt;
    DependencyCheck dependencies(*state.scan.digests, state.scan.sources, state.base.get());
    const auto equal_build = inputs ? find_equal_build(state, *inputs, dependencies) : std::nullopt;
    const bool needs_steps = state.request.stays || !state.request.reports_folder.empty();
    if (equal_build && !needs_steps) {
        repeat_build(state, *equal_build, outcome);
        return;
    }

    delete_build(state.database, state.target);
    const StepChanges steps = convert(state, sources, dependencies, log);
    if (state.request.traces_steps) {
        add_spans_of_steps(log);
    }
    if (!needs_steps) {
        state.scan.sources = std::vector<Source>();  // The link can use their memory.
    }
    const LinkChanges entries = link(state, steps, log);
    const std::vector<Diagnostic> own_faults = gather_faults(state, outcome);
    publish(state, entries, log);
    if (inputs) {
        remember_build(state, {*inputs, outcome.published}, own_faults);
    }
    if (steps.affects(&StepDetails::dependencies)) {
        note_inputs(state, outcome);
    }
    keep_store_within(state.settings.sections.get(project_settings::kStoreLimit), state.database,
                      state.store);
    state.database.save();
    const bool is_as_before = (equal_build || is_idle(sources, steps)) && log.timed_steps.empty();
    report(state, inputs ? inputs->hex() : "", is_as_before, log);
}

}  // namespace kiln::pipeline
