// The quick way through a build, for a watcher. Whatever it does must leave the packs that a whole
// pass would, so it gives up wherever that is in doubt.
#include "pipeline/driver/refresh.h"

#include <algorithm>
#include <ranges>

#include "pipeline/driver/database/build_record.h"
#include "pipeline/driver/database/store_upkeep.h"
#include "pipeline/link/members.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/os/folder.h"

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

Refresher::Refresher(std::unique_ptr<Pass> pass, const std::set<std::string>& earlier_inputs)
    : pass_(std::move(pass)),
      earlier_inputs_(earlier_inputs),
      database_version_(pass_->database_.version_of_data()),
      database_inode_(inode_of_database()) {
    for (Source& source : pass_->sources_) {
        sources_.emplace(source.path, &source);
    }
    for (Step& step : std::views::join(pass_->phases_)) {
        if (step.recipe->action == Action::kConvert) {
            steps_.emplace(step.subject, &step);
        }
        knows_all_side_files_ = knows_all_side_files_ && step.result.repeatable;
        for (const Dependency& dependency : step.result.details.dependencies) {
            side_files_.insert(dependency.subject);
            if (dependency.probe == Probe::kContent && dependency.answer == kNoFile) {
                missed_files_.insert(dependency.subject);
            }
        }
    }
    for (const LinkItem& item : pass_->links_.items) {
        checksums_.insert(item.output->checksum);
    }
    pass_->database_.save();
}

bool Refresher::may_use(const std::string& path) const {
    if (earlier_inputs_.contains(path) && !side_files_.contains(path)) {
        return true;
    }
    const bool is_there = os::find_stamp(path) || os::is_folder(path);
    const bool is_still_missing = !is_there && missed_files_.contains(path);
    if (!is_still_missing && (!path.starts_with(kAssetsPrefix) || side_files_.contains(path))) {
        return true;
    }
    if (const auto source = sources_.find(path); source != sources_.end()) {
        return source->second->converter != nullptr || !knows_all_side_files_ ||
               !os::find_stamp(path);
    }
    if (is_there) {
        return is_scanned(path, pass_->settings_.ignore);
    }
    // It was an editor's or a command's temporary file, or else a folder that has gone.
    const std::string below = path + "/";
    return std::ranges::any_of(pass_->sources_,
                               [&](const Source& it) { return it.path.starts_with(below); });
}

bool Refresher::may_read(const std::string& path) const {
    if (!path.starts_with(kAssetsPrefix) || side_files_.contains(path)) {
        return true;
    }
    return is_scanned(path, pass_->settings_.ignore) && pass_->converter_for(path) != nullptr;
}

/// Another build may have run in the meantime, or Kiln have been upgraded.
bool Refresher::is_as_it_was_left() {
    return pass_->publisher_ && inode_of_database() == database_inode_ &&
           pass_->database_.version_of_data() == database_version_ &&
           pass_->output_is_untouched() &&
           identify(pass_->versions_, *pass_->digests_) == pass_->identities_;
}

std::optional<std::vector<Step>> Refresher::steps_for_edits(const std::set<std::string>& paths) {
    std::vector<Step> edited;
    for (const std::string& path :
         paths | std::views::filter([&](const auto& it) { return may_use(it); })) {
        const auto step = steps_.find(path);
        const std::optional<os::Stamp> stamp = os::find_stamp(path);
        if (step == steps_.end() || !stamp || side_files_.contains(path) ||
            !stands_alone(step->second->result)) {
            return std::nullopt;
        }
        Source& source = *sources_.at(path);
        source.stamp = *stamp;
        source.digest = pass_->digests_->of(path, *stamp);
        edited.push_back(pass_->planner_->with_new_content(*step->second, source));
    }
    return edited;
}

/// The link points into the old result, so the new one is copied into it piece by piece.
bool Refresher::take_result(Step& edited, std::vector<const LinkItem*>& changed) {
    Step& step = *steps_.at(edited.subject);
    if (!stands_alone(edited.result) || !has_same_shape(step.result, edited.result)) {
        return false;
    }
    for (Output& output : step.result.outputs) {
        const Output& now = *counterpart(output, edited.result);
        const LinkItem* item = pass_->links_.find(output.kind, output.name);
        const bool was_shared = checksums_.count(output.checksum) > 1;
        checksums_.extract(output.checksum);
        const bool may_exceed =
            now.size != output.size && pass_->settings_.sections.has(project_settings::kBudgets);
        if (item == nullptr || item->output != &output || was_shared || may_exceed ||
            checksums_.contains(now.checksum)) {
            return false;
        }
        checksums_.insert(now.checksum);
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

bool Refresher::refresh(const std::set<std::string>& paths, Outcome& outcome) try {
    std::optional<std::vector<Step>> edited =
        is_as_it_was_left() ? steps_for_edits(paths) : std::nullopt;
    if (!edited) {
        return false;
    }
    delete_build(pass_->database_, pass_->target_);
    pass_->progress_ = std::make_unique<Progress>();
    DependencyCheck dependencies(*pass_->digests_, pass_->sources_);
    StepRunner(pass_->runner_context(dependencies, outcome)).run(*edited);
    pass_->progress_.reset();

    std::vector<const LinkItem*> changed;
    if (!std::ranges::all_of(*edited, [&](Step& it) { return take_result(it, changed); })) {
        return false;
    }
    pass_->gather_diagnostics(outcome);
    if (!pass_->publisher_->publish_again(changed, !outcome.ok())) {
        return false;
    }
    record_published(pass_->database_, pass_->target_, pass_->publisher_->files());
    keep_store_within(pass_->settings_.sections.get(project_settings::kStoreLimit),
                      pass_->database_, pass_->store_);
    pass_->digests_->save(pass_->database_);
    pass_->database_.save();
    outcome.published = true;
    outcome.source_count = pass_->count_sources();
    pass_->write_reports("", outcome);
    return true;
} catch (const std::runtime_error&) {
    return false;  // A whole pass mends it, or reports it.
}

}  // namespace kiln::pipeline
