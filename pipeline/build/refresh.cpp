// The quick way through a build, for a watcher. Whatever it does must leave the packs that a whole
// pass would, so it gives up wherever that is in doubt.
#include <algorithm>
#include <ranges>

#include "pipeline/build/claims.h"
#include "pipeline/build/database/build_record.h"
#include "pipeline/build/pass.h"
#include "pipeline/build/store_upkeep.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/passed_over.h"
#include "pipeline/core/unicode.h"
#include "pipeline/link/members.h"

namespace kiln::pipeline {
namespace {

std::int64_t inode_of_database() {
    return os::find_stamp(kDatabaseFile).value_or(os::Stamp()).inode;
}

/// Whether no other step takes it in, and the link reads nothing in its object.
bool stands_alone(const StepResult& result) {
    return result.object && result.repeatable && result.details.topics.empty() &&
           result.details.requests.empty() &&
           std::ranges::none_of(result.outputs, Members::are_in, &Output::kind);
}

const Output* counterpart(const Output& output, const StepResult& result) {
    const auto found = std::ranges::find_if(result.outputs, [&](const Output& it) {
        return it.kind == output.kind && it.name == output.name;
    });
    return found != result.outputs.end() ? &*found : nullptr;
}

bool has_same_shape(const StepResult& a, const StepResult& b) {
    return a.outputs.size() == b.outputs.size() &&
           std::ranges::all_of(a.outputs,
                               [&](const Output& it) { return counterpart(it, b) != nullptr; }) &&
           std::ranges::is_permutation(a.details.references, b.details.references) &&
           std::ranges::is_permutation(a.details.dependencies, b.details.dependencies);
}

}  // namespace

void Pass::make_index() {
    for (Source& source : sources_) {
        index_.sources.emplace(source.path, &source);
    }
    for (Step& step : std::views::join(phases_)) {
        if (step.recipe->action == Action::kConvert) {
            index_.steps.emplace(step.subject, &step);
        }
        for (const Dependency& dependency : step.result.details.dependencies) {
            index_.side_files.insert(dependency.subject);
        }
    }
    for (const LinkItem& item : links_.items) {
        index_.checksums.insert(item.output->checksum);
    }
    index_.database_version = database_.version_of_data();
    index_.database_inode = inode_of_database();
    database_.save();
}

bool Pass::may_use(const std::string& path) {
    if (!path.starts_with(kAssetsPrefix) || index_.side_files.contains(path)) {
        return true;
    }
    if (const auto source = index_.sources.find(path); source != index_.sources.end()) {
        return source->second->converter != nullptr || !os::find_stamp(path);
    }
    if (os::find_stamp(path) || os::is_folder(path)) {
        return is_scanned(path, settings_.ignore);
    }
    // It was an editor's temporary file, or else a folder that has gone.
    const std::string below = path + "/";
    return std::ranges::any_of(sources_,
                               [&](const Source& it) { return it.path.starts_with(below); });
}

bool Pass::may_read(const std::string& path) {
    if (!path.starts_with(kAssetsPrefix) || index_.side_files.contains(path)) {
        return true;
    }
    const Claims claims(settings_, request_.target, request_.converters);
    return is_scanned(path, settings_.ignore) &&
           claims.converter_for(canonical(path.substr(kAssetsPrefix.size()))) != nullptr;
}

/// Another build may have run in the meantime, or Kiln have been upgraded.
bool Pass::is_as_it_was_left() {
    return publisher_ && inode_of_database() == index_.database_inode &&
           database_.version_of_data() == index_.database_version && output_is_untouched() &&
           identify(versions_, *digests_) == identities_;
}

std::optional<std::vector<Step>> Pass::steps_for_edits(const std::set<std::string>& paths) {
    std::vector<Step> edited;
    for (const std::string& path :
         paths | std::views::filter([&](const auto& it) { return may_use(it); })) {
        const auto step = index_.steps.find(path);
        const std::optional<os::Stamp> stamp = os::find_stamp(path);
        if (step == index_.steps.end() || !stamp || index_.side_files.contains(path) ||
            !stands_alone(step->second->result)) {
            return std::nullopt;
        }
        Source& source = *index_.sources.at(path);
        source.stamp = *stamp;
        source.digest = digests_->of(path, *stamp);
        edited.push_back(planner_->with_new_content(*step->second, source));
    }
    return edited;
}

/// The link points into the old result, so the new one is copied into it piece by piece.
bool Pass::take_result(Step& edited, std::vector<const LinkItem*>& changed) {
    Step& step = *index_.steps.at(edited.subject);
    if (!stands_alone(edited.result) || !has_same_shape(step.result, edited.result)) {
        return false;
    }
    for (Output& output : step.result.outputs) {
        const Output& now = *counterpart(output, edited.result);
        const LinkItem* item = links_.find(output.kind, output.name);
        const bool was_shared = index_.checksums.count(output.checksum) > 1;
        index_.checksums.extract(output.checksum);
        const bool may_exceed = now.size != output.size && settings_.sections.has(kBudgetsSection);
        if (item == nullptr || item->output != &output || was_shared || may_exceed ||
            index_.checksums.contains(now.checksum)) {
            return false;
        }
        index_.checksums.insert(now.checksum);
        output.size = now.size;
        output.checksum = now.checksum;
        changed.push_back(item);
    }
    step.inputs = std::move(edited.inputs);
    step.key = edited.key;
    step.result.object = edited.result.object;
    step.result.details.diagnostics = std::move(edited.result.details.diagnostics);
    return true;
}

bool Pass::refresh(const std::set<std::string>& paths, Outcome& outcome) try {
    std::optional<std::vector<Step>> edited =
        is_as_it_was_left() ? steps_for_edits(paths) : std::nullopt;
    if (!edited) {
        return false;
    }
    delete_build(database_, target_);
    progress_ = std::make_unique<Progress>();
    DependencyCheck dependencies(*digests_, sources_);
    StepRunner(runner_context(dependencies, outcome)).run(*edited);
    progress_.reset();

    std::vector<const LinkItem*> changed;
    if (!std::ranges::all_of(*edited, [&](Step& it) { return take_result(it, changed); })) {
        return false;
    }
    gather_diagnostics(outcome);
    if (!publisher_->publish_again(changed, !outcome.ok())) {
        return false;
    }
    record_published(database_, target_, publisher_->files());
    keep_store_within(settings_.sections.number(kStoreLimitKey), database_, store_);
    digests_->save(database_);
    database_.save();
    outcome.published = true;
    outcome.source_count = count_sources();
    write_reports("", outcome);
    return true;
} catch (const std::runtime_error&) {
    return false;  // A whole pass mends it, or reports it.
}

}  // namespace kiln::pipeline
