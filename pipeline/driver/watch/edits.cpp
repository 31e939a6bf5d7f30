#include "pipeline/driver/watch/edits.h"

#include <algorithm>

#include "pipeline/driver/scan/scan.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

DatabaseMark mark_of(Database& database) {
    return {database.version_of_data(), os::find_stamp(kDatabaseFile).value_or(os::Stamp()).inode};
}

/// Another build may have run in the meantime, or Kiln or a library have been upgraded.
bool is_as_it_was_left(BuildState& state) try {
    return mark_of(state.database) == state.database_mark && output_is_untouched(state) &&
           ask_library_versions(state.request.converters) == state.scan.libraries &&
           identify(state.scan.libraries, *state.scan.digests) == state.scan.identities;
} catch (const std::runtime_error&) {
    return false;  // A new scan fixes it, or reports it.
}

bool holds_a_side_file(const BuildState& state, const std::string& folder) {
    const auto first = state.plan.side_files.lower_bound(folder + "/");
    return first != state.plan.side_files.end() && first->first.starts_with(folder + "/");
}

/// A missing side file, or a folder that holds it, may come in any letter case.
bool may_bring_a_missing_file(const BuildState& state, const std::string& path) {
    const std::string name = canonical(path);
    const auto first = state.missing_files.lower_bound(name + "/");
    return state.missing_files.contains(name) ||
           (first != state.missing_files.end() && first->starts_with(name + "/"));
}

/// A step that failed by accident may not have reported what it read.
bool has_had_an_accident(const BuildState& state) {
    return std::ranges::any_of(steps_of(state.plan.phases),
                               [](const Step& it) { return !it.result.repeatable; });
}

}  // namespace

void prepare_for_edits(BuildState& state) {
    state.database_mark = mark_of(state.database);
    state.database.save();
    state.missing_files.clear();
    for (const auto& [path, file] : state.plan.side_files) {
        if (!file.was_found) {
            state.missing_files.insert(canonical(path));
        }
    }
}

bool can_matter(const BuildState& state, const std::string& path, bool was_input) {
    const bool is_there = os::find_stamp(path) || os::is_folder(path) || os::is_link(path);
    const auto side_file = state.plan.side_files.find(path);
    const bool is_needed = side_file != state.plan.side_files.end()
                               ? is_there || side_file->second.was_found
                               : was_input || !path.starts_with(kAssetsPrefix);
    if (is_needed || holds_a_side_file(state, path) ||
        (is_there && may_bring_a_missing_file(state, path))) {
        return true;
    }
    if (const Source* source = find_source(state.scan.sources, path)) {
        const bool is_still_unused = source->converter == nullptr && source->failure.empty() &&
                                     !os::is_link(path) && os::find_stamp(path);
        return !is_still_unused || has_had_an_accident(state);
    }
    if (!path.starts_with(kAssetsPrefix)) {
        return false;
    }
    // What is not there was an editor's or a command's temporary file, or else a folder.
    return !sources_below(state.scan.sources, path).empty() ||
           (is_there && is_scanned(path, state.settings.ignore)) ||
           Scanner(state.settings, state.claims, 1).enters(path);
}

bool is_read(const BuildState& state, const std::string& path) {
    if (!path.starts_with(kAssetsPrefix) || state.plan.side_files.contains(path)) {
        return true;
    }
    return is_scanned(path, state.settings.ignore) && converter_for(state, path) != nullptr;
}

Edits find_edits(BuildState& state, const std::set<std::string>& paths) {
    const auto is_in_assets = [](const std::string& it) {
        return it.starts_with(kAssetsPrefix) && it == os::normal_path(it) &&
               !os::has_other_spelling(it);
    };
    const bool are_all_in_assets = std::ranges::all_of(paths, is_in_assets);
    const bool has_plan =
        state.plan.planner && find_source(state.scan.sources, folder_of(kAssetsPrefix)) == nullptr;
    return are_all_in_assets && has_plan && is_as_it_was_left(state) ? Edits{false, paths}
                                                                     : Edits();
}

}  // namespace kiln::pipeline
