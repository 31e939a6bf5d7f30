#include "pipeline/driver/pass.h"

#include <algorithm>
#include <future>
#include <iterator>
#include <ranges>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/database/build_record.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/driver/database/store_upkeep.h"
#include "pipeline/driver/reports.h"
#include "pipeline/driver/scan/rule_check.h"
#include "pipeline/driver/scan/source_check.h"
#include "pipeline/driver/translator_answers.h"
#include "pipeline/link/budgets.h"
#include "pipeline/link/link_checks.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/program.h"
#include "pipeline/report/page/page.h"
#include "pipeline/settings/settings_file.h"

namespace kiln::pipeline {
namespace {

Settings read_settings(const Buffer& text, const BuildRequest& request) {
    Settings settings = parse_settings(text_of(text), kSettingsFile, request.converters);
    settings.sections.override_with(request.overrides);
    try {
        check_platform(settings, request.target.platform);
        if (!request.target.variant.empty()) {
            check_variant(settings, request.target.variant);
        }
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
    return settings;
}

}  // namespace

Pass::Pass(const BuildRequest& request, bool distrust_store)
    : request_(request),
      target_(request.target.name()),
      distrust_store_(distrust_store),
      settings_text_(read_settings_file()),
      settings_(read_settings(settings_text_, request)),
      database_(open_database()),
      stage_start_(os::now_ns() / 1000) {
    if (!request.cache.place.empty() && !request.checks_determinism) {
        cache_ = std::make_unique<SharedCache>(request.cache, store_, request.jobs);
    }
}

void Pass::run(Outcome& outcome) {
    progress_ = std::make_unique<Progress>();
    progress_->show_stage("scanning");
    scan();
    outcome.source_count = count_sources();
    end_stage("scan", outcome);

    const Digest inputs = digest_inputs();
    DependencyCheck dependencies(*digests_, sources_);
    const bool needs_steps =
        request_.stays || request_.checks_determinism || !request_.reports_folder.empty();
    const bool is_new = needs_steps || !repeat_last_build(inputs, dependencies, outcome);
    if (is_new) {
        build(inputs, dependencies, outcome);
    }
    if (request_.notes_inputs) {
        note_inputs(outcome);
    }
    digests_->save(database_);
    database_.save();
    if (is_new) {
        progress_->show_stage("reporting");
        write_reports(inputs.hex(), outcome);
    }
    progress_.reset();
}

std::size_t Pass::count_sources() const {
    return std::ranges::count_if(sources_,
                                 [](const Source& it) { return it.converter != nullptr; });
}

const ConverterSpec* Pass::converter_for(const std::string& path) const {
    return path.starts_with(kAssetsPrefix)
               ? claims_.converter_for(canonical(path.substr(kAssetsPrefix.size())))
               : nullptr;
}

void Pass::end_stage(const char* name, Outcome& outcome) {
    const std::int64_t start = std::exchange(stage_start_, os::now_ns() / 1000);
    outcome.spans.push_back({name, "", start, stage_start_ - start});
}

void Pass::scan() {
    auto versions = std::async(std::launch::async, ask_library_versions, request_.converters);
    auto reading =
        std::async(std::launch::async, [&] { return std::make_unique<FileDigests>(database_); });
    const int threads = std::min(request_.jobs, 4 * os::processor_count());
    sources_ = scan_sources(settings_, request_.target, request_.converters, threads);
    digests_ = reading.get();
    hash_sources(sources_, *digests_, threads);
    versions_ = versions.get();
    identities_ = identify(versions_, *digests_);
    linker_ = digests_->of(os::own_program());
    digests_->save(database_);
}

/// All that a build stands on, but for the dependencies that converters discover.
Digest Pass::digest_inputs() const {
    Hasher hasher;
    hasher.add(linker_).add(text_of(settings_text_)).add(request_.overrides.to_text());
    hasher.add(request_.keep_going ? 1 : 0).add(request_.strict ? 1 : 0);
    hasher.add(request_.cache.is_read_only ? "" : request_.cache.place);
    for (const auto& [converter, identity] : identities_) {
        hasher.add(identity);
    }
    for (const Source& source : sources_) {
        hasher.add(source.path).add(source.digest).add(source.failure);
    }
    return hasher.finish();
}

bool Pass::repeat_last_build(const Digest& inputs, DependencyCheck& dependencies,
                             Outcome& outcome) {
    const std::optional<BuildRecord> last = find_build(database_, target_);
    if (!last || last->inputs != inputs || (last->published && !output_is_untouched()) ||
        !page::has_stamp(report_path(request_.target), inputs.hex()) ||
        !dependencies.all_hold(read_build_dependencies(database_, target_))) {
        return false;
    }
    outcome.diagnostics = read_build_diagnostics(database_, target_);
    settle_severities(settings_, request_.strict, outcome.diagnostics);
    outcome.published = last->published;
    return true;
}

bool Pass::output_is_untouched() {
    const std::string folder = request_.target.folder() + "/";
    return std::ranges::all_of(read_published(database_, target_), [&](const auto& file) {
        return os::find_stamp(folder + file.name) == file.stamp;
    });
}

void Pass::build(const Digest& inputs, DependencyCheck& dependencies, Outcome& outcome) {
    delete_build(database_, target_);
    run_steps(dependencies, outcome);
    end_stage("convert", outcome);

    progress_->show_stage("linking");
    link();
    gather_diagnostics(outcome);
    end_stage("link", outcome);
    outcome.published = outcome.ok() || request_.keep_going;
    if (outcome.published) {
        const Publication publication{OutputFolder(request_.target.folder()),
                                      links_.items,
                                      settings_.sections,
                                      store_,
                                      linker_,
                                      std::min(request_.jobs, os::processor_count())};
        publisher_ = std::make_unique<Publisher>(publication, read_published(database_, target_));
        publisher_->publish(!outcome.ok());
        record_published(database_, target_, publisher_->files());
        end_stage("publish", outcome);
    }
    // A cache that failed is tried again by the next build.
    const auto is_repeatable = [](const Step& it) { return it.result.repeatable; };
    if (std::ranges::all_of(std::views::join(phases_), is_repeatable) &&
        !(cache_ && cache_->warning())) {
        record_build(database_, target_, {inputs, outcome.published}, own_faults_);
    }
    if (request_.target.variant.empty()) {
        digests_->forget_unused_sources(database_);
    }
    keep_store_within(settings_.sections.get(project_settings::kStoreLimit), database_, store_);
}

StepRunner::Context Pass::runner_context(DependencyCheck& dependencies, Outcome& outcome) {
    const NinjaSettings ninja{
        .jobs = request_.jobs,
        .time_limit = std::chrono::seconds(settings_.sections.get(project_settings::kTimeLimit)),
        .launcher = settings_.sections.get(project_settings::kLauncher),
        .libraries = &versions_,
        .holds_here = [&](const Dependency& it) { return dependencies.holds(it); }};
    return {request_,   database_, dependencies, store_,         cache_.get(),
            *progress_, outcome,   ninja,        distrust_store_};
}

void Pass::run_steps(DependencyCheck& dependencies, Outcome& outcome) {
    auto recorded = std::async(std::launch::async, [&] { return read_steps(database_, target_); });
    planner_ = std::make_unique<Planner>(settings_, request_.target, identities_);
    Planner& planner = *planner_;
    phases_.push_back(planner.convert(sources_, Planner::Turn::kUsers));

    StepRunner runner(runner_context(dependencies, outcome), recorded.get());
    const auto run_last_phase = [&] {
        runner.run(phases_.back());
        planner.learn_from(phases_.back());
    };
    run_last_phase();
    phases_.push_back(planner.convert(sources_, Planner::Turn::kUsed));
    run_last_phase();
    phases_.push_back(planner.stand_in(sources_, phases_));
    do {
        run_last_phase();
        phases_.push_back(planner.combine());
    } while (!phases_.back().empty());
    runner.forget_others();
}

void Pass::link() {
    for (const Step& step : std::views::join(phases_)) {
        links_.add(step.sources().front(), step.result);
    }
    const Options& sections = settings_.sections;
    own_faults_ = check_links(links_, sections);
    links_.share_equal_entries();
    budgets_ = measure_budgets(links_, sections, request_.target);
    for (const std::vector<Diagnostic>& faults :
         {check_completeness(links_, sections, store_), check_budgets(budgets_, settings_),
          check_sources(sources_, phases_, request_.target), check_rules(settings_, sources_),
          check_variant_patterns(settings_, request_.target, sources_), planner_->strays()}) {
        std::ranges::copy(faults, std::back_inserter(own_faults_));
    }
}

void Pass::gather_diagnostics(Outcome& outcome) {
    outcome.diagnostics = own_faults_;
    for (const Step& step : std::views::join(phases_)) {
        std::ranges::copy(step.result.details.diagnostics, std::back_inserter(outcome.diagnostics));
    }
    settle_severities(settings_, request_.strict, outcome.diagnostics);

    // Not even --strict lets the cache fail a build.
    if (const std::optional<Diagnostic> warning = cache_ ? cache_->warning() : std::nullopt) {
        outcome.diagnostics.push_back(*warning);
    }
}

void Pass::write_reports(std::string stamp, Outcome& outcome) const {
    sort_diagnostics(outcome.diagnostics);
    page::BuildView view{request_.target, settings_, outcome, links_, store_, budgets_};
    view.converter_for = [&](const std::string& path) { return converter_for(path); };
    for (const Step& step : std::views::join(phases_)) {
        if (const std::string& summary = step.result.details.summary; !summary.empty()) {
            view.languages.push_back({step.subject, summary, step.requesters, step.key});
        }
    }
    try {
        if (!request_.reports_folder.empty()) {
            answer_translators(view, request_.reports_folder);
        }
    } catch (const std::system_error& error) {
        outcome.diagnostics.push_back(
            {Code::kReportsUnwritten, error.what(), request_.reports_folder});
        stamp.clear();
    }
    write_report(view, stamp);
}

void Pass::note_inputs(Outcome& outcome) {
    outcome.inputs = {kSettingsFile};
    std::vector<Dependency> dependencies = read_build_dependencies(database_, target_);
    for (const Step& step : std::views::join(phases_)) {
        if (!step.result.repeatable) {  // The database has none of these.
            std::ranges::copy(step.result.details.dependencies, std::back_inserter(dependencies));
        }
    }
    for (const Dependency& dependency : dependencies) {
        if (dependency.probe == Probe::kContent) {
            outcome.inputs.insert(dependency.subject);
        } else if (dependency.probe == Probe::kProgram) {
            const bool is_path = dependency.subject.find('/') != std::string::npos;
            outcome.inputs.insert(is_path ? dependency.subject
                                          : os::find_program(dependency.subject));
        }
    }
    outcome.inputs.erase("");
}

}  // namespace kiln::pipeline
