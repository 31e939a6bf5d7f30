#include "pipeline/build/pass.h"

#include <algorithm>
#include <future>
#include <iterator>
#include <unordered_set>

#include "pipeline/build/database/build_record.h"
#include "pipeline/build/database/schema.h"
#include "pipeline/build/plan.h"
#include "pipeline/build/rule_check.h"
#include "pipeline/build/step_runner.h"
#include "pipeline/core/os/program.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/link/link_checks.h"

namespace kiln::pipeline {
namespace {

using Phases = std::vector<std::vector<Step>>;

template <class Visit>
void for_each_step(const Phases& phases, const Visit& visit) {
    for (const std::vector<Step>& phase : phases) {
        std::ranges::for_each(phase, visit);
    }
}

/// The faults of files that no step had: those that cannot be read, and those that nothing uses.
void check_sources(const std::vector<Source>& sources, const Phases& phases,
                   std::vector<Diagnostic>& faults) {
    std::unordered_set<std::string_view> side_files;
    for_each_step(phases, [&](const Step& step) {
        for (const Dependency& dependency : step.result.details.dependencies) {
            side_files.insert(dependency.subject);
        }
    });
    for (const Source& source : sources) {
        if (!source.failure.empty()) {
            faults.push_back({Code::kFileUnreadable, source.failure, source.path});
        } else if (source.converter == nullptr && !side_files.contains(source.path)) {
            faults.push_back(
                {Code::kFileUnused,
                 "nothing uses this file, so it is not in the packs; move it, or add it "
                 "to ignore in kiln.toml",
                 source.path});
        }
    }
}

class PassRunner {
public:
    PassRunner(const Pass& pass, Outcome& outcome)
        : pass_(pass), request_(pass.request), outcome_(outcome), database_(open_database()) {}

    void run() {
        pass_.progress.show_stage("scanning");
        auto versions = std::async(std::launch::async, ask_library_versions, request_.converters);
        auto reading = std::async(std::launch::async,
                                  [&] { return std::make_unique<FileDigests>(database_); });
        sources_ = scan_sources(pass_.settings, request_.converters, request_.jobs);
        const std::unique_ptr<FileDigests> digests = reading.get();
        hash_sources(sources_, *digests, request_.jobs);
        identities_ = identify(versions.get(), *digests);
        linker_ = digests->of(os::own_program());
        digests->save(database_);
        outcome_.source_count = std::ranges::count_if(
            sources_, [](const Source& it) { return it.converter != nullptr; });

        const Digest inputs = digest_inputs();
        DependencyCheck dependencies(*digests, sources_);
        if (!repeat_last_build(inputs, dependencies)) {
            build(inputs, dependencies);
            digests->forget_unused_sources(database_);
        }
        digests->save(database_);
        database_.save();
    }

private:
    /// All that a build stands on, but for the dependencies that converters discover.
    Digest digest_inputs() const {
        Hasher hasher;
        hasher.add(linker_).add(pass_.settings_digest);
        hasher.add(request_.keep_going ? 1 : 0).add(request_.strict ? 1 : 0);
        for (const auto& [converter, identity] : identities_) {
            hasher.add(identity);
        }
        for (const Source& source : sources_) {
            hasher.add(source.path).add(source.digest).add(source.failure);
        }
        return hasher.finish();
    }

    bool repeat_last_build(const Digest& inputs, DependencyCheck& dependencies) {
        const std::optional<BuildRecord> last = find_build(database_, request_.platform);
        if (!last || last->inputs != inputs || (last->published && !output_is_untouched()) ||
            !dependencies.all_hold(read_build_dependencies(database_, request_.platform))) {
            return false;
        }
        outcome_.diagnostics = read_build_diagnostics(database_, request_.platform);
        settle_severities(pass_.settings, request_.strict, outcome_.diagnostics);
        outcome_.published = last->published;
        return true;
    }

    bool output_is_untouched() {
        const std::string folder = output_folder(request_.platform) + "/";
        return std::ranges::all_of(
            read_published(database_, request_.platform),
            [&](const auto& file) { return os::find_stamp(folder + file.name) == file.stamp; });
    }

    void build(const Digest& inputs, DependencyCheck& dependencies) {
        delete_build(database_, request_.platform);
        Planner planner(pass_.settings, request_.platform, identities_);
        const Phases phases = run_steps(planner, dependencies);

        pass_.progress.show_stage("linking");
        LinkSet links;
        for_each_step(phases,
                      [&](const Step& step) { links.add(step.sources().front(), step.result); });
        std::vector<Diagnostic> own_faults = check_links(links, pass_.settings.sections);
        std::ranges::move(check_completeness(links, pass_.settings.sections, store_),
                          std::back_inserter(own_faults));
        check_sources(sources_, phases, own_faults);
        std::ranges::move(check_rules(pass_.settings, sources_), std::back_inserter(own_faults));
        std::ranges::move(planner.strays(), std::back_inserter(own_faults));
        gather_diagnostics(phases, own_faults);

        outcome_.published = outcome_.ok() || request_.keep_going;
        if (outcome_.published) {
            const Publication publication{output_folder(request_.platform),
                                          links.items,
                                          pass_.settings.sections,
                                          store_,
                                          linker_,
                                          request_.jobs};
            const auto files = publish(publication, read_published(database_, request_.platform));
            record_published(database_, request_.platform, files);
        }
        bool repeatable = true;
        for_each_step(phases,
                      [&](const Step& step) { repeatable = repeatable && step.result.repeatable; });
        if (repeatable) {
            record_build(database_, request_.platform, {inputs, outcome_.published}, own_faults);
        }
    }

    Phases run_steps(Planner& planner, DependencyCheck& dependencies) {
        auto recorded = std::async(std::launch::async,
                                   [&] { return read_steps(database_, request_.platform); });
        Phases phases;
        phases.push_back(planner.convert(sources_, Planner::Turn::kUsers));

        const std::chrono::seconds limit(pass_.settings.sections.number(kTimeLimitKey));
        StepRunner runner({database_,
                           dependencies,
                           store_,
                           pass_.progress,
                           outcome_,
                           request_.platform,
                           {request_.jobs, limit},
                           pass_.distrust_store},
                          recorded.get());
        const auto run_last_phase = [&] {
            runner.run(phases.back());
            planner.learn_from(phases.back());
        };
        run_last_phase();
        phases.push_back(planner.convert(sources_, Planner::Turn::kUsed));
        run_last_phase();
        phases.push_back(planner.stand_in(sources_, phases));
        do {
            run_last_phase();
            phases.push_back(planner.combine());
        } while (!phases.back().empty());
        runner.forget_others();
        return phases;
    }

    void gather_diagnostics(const Phases& phases, const std::vector<Diagnostic>& own_faults) {
        outcome_.diagnostics = own_faults;
        for_each_step(phases, [&](const Step& step) {
            std::ranges::copy(step.result.details.diagnostics,
                              std::back_inserter(outcome_.diagnostics));
        });
        settle_severities(pass_.settings, request_.strict, outcome_.diagnostics);
    }

    const Pass& pass_;
    const BuildRequest& request_;
    Outcome& outcome_;
    Database database_;
    ObjectStore store_{kStoreFolder};
    std::vector<Source> sources_;
    Identities identities_;
    Digest linker_;
};

}  // namespace

void run_pass(const Pass& pass, Outcome& outcome) { PassRunner(pass, outcome).run(); }

}  // namespace kiln::pipeline
