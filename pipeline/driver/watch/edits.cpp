#include "pipeline/driver/watch/edits.h"

#include <algorithm>
#include <ranges>

#include "pipeline/job/probes.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

std::int64_t inode_of_database() {
    return os::find_stamp(kDatabaseFile).value_or(os::Stamp()).inode;
}

EditIndex make_index(BuildState& state) {
    EditIndex index{.database_version = state.database.version_of_data(),
                    .database_inode = inode_of_database()};
    for (Source& source : state.scan.sources) {
        index.sources.emplace(source.path, &source);
    }
    for (Step& step : std::views::join(state.plan.phases)) {
        if (step.recipe->action == Action::kConvert) {
            index.steps.emplace(step.subject, &step);
        }
        index.knows_all_side_files = index.knows_all_side_files && step.result.repeatable;
        for (const Dependency& dependency : step.result.details.dependencies) {
            index.side_files.insert(dependency.subject);
            if (dependency.probe == Probe::kContent && dependency.answer == kNoFile) {
                index.missed_files.insert(dependency.subject);
            }
        }
    }
    return index;
}

/// Another build may have run in the meantime, or Kiln have been upgraded.
bool is_as_it_was_left(BuildState& state) try {
    const EditIndex& index = *state.plan.index;
    return inode_of_database() == index.database_inode &&
           state.database.version_of_data() == index.database_version &&
           output_is_untouched(state) &&
           identify(state.scan.libraries, *state.scan.digests) == state.scan.identities;
} catch (const std::runtime_error&) {
    return false;  // A new scan fixes it, or reports it.
}

}  // namespace

void prepare_for_edits(BuildState& state) {
    if (!state.plan.index) {
        state.plan.index = std::make_unique<EditIndex>(make_index(state));
        state.database.save();
    }
}

bool can_matter(const BuildState& state, const std::string& path, bool was_input) {
    const EditIndex& index = *state.plan.index;
    const bool is_side_file = index.side_files.contains(path);
    if (was_input && !is_side_file) {
        return true;
    }
    const bool is_there = os::find_stamp(path) || os::is_folder(path);
    const bool is_still_missing = !is_there && index.missed_files.contains(path);
    if (!is_still_missing && (!path.starts_with(kAssetsPrefix) || is_side_file)) {
        return true;
    }
    if (const auto source = index.sources.find(path); source != index.sources.end()) {
        return source->second->converter != nullptr || !index.knows_all_side_files ||
               !os::find_stamp(path);
    }
    if (is_there) {
        return is_scanned(path, state.settings.ignore);
    }

    // It was an editor's or a command's temporary file, or else a folder that has gone.
    const std::string below = path + "/";
    return std::ranges::any_of(state.scan.sources,
                               [&](const Source& it) { return it.path.starts_with(below); });
}

bool is_read(const BuildState& state, const std::string& path) {
    if (!path.starts_with(kAssetsPrefix) || state.plan.index->side_files.contains(path)) {
        return true;
    }
    return is_scanned(path, state.settings.ignore) && converter_for(state, path) != nullptr;
}

Edits find_edits(BuildState& state, const std::set<std::string>& paths) {
    const EditIndex& index = *state.plan.index;
    Edits edits{.is_all = false};
    for (const std::string& path : paths) {
        const auto step = index.steps.find(path);
        if (step == index.steps.end() || !os::find_stamp(path) || index.side_files.contains(path) ||
            !stands_alone(step->second->result)) {
            return {.is_all = true};
        }
        edits.items.push_back({index.sources.at(path), step->second});
    }
    return is_as_it_was_left(state) ? edits : Edits{.is_all = true};
}

}  // namespace kiln::pipeline
