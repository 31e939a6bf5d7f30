#include "pipeline/job/spelling_finder.h"

#include <algorithm>

#include "formats/bytes/take_until.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

void index_by_any_case(const std::vector<os::FolderEntry>& entries,
                       std::multimap<std::string, const os::FolderEntry*>& index) {
    for (const os::FolderEntry& entry : entries) {
        if (is_utf8(entry.name)) {
            index.emplace(canonical(entry.name), &entry);
        }
    }
}

}  // namespace

/// A build calls its folder assets/, even if Windows lists it as Assets.
std::string SpellingFinder::find(std::string_view path) {
    const std::string top(path.starts_with(kAssetsPrefix) ? kAssetsPrefix : "");
    return find_below(top, path.substr(top.size()));
}

Digest SpellingFinder::answer(std::string_view found) { return Hasher().add(found).finish(); }

/// Git may check out both Maps/ and maps/ on Linux, where Windows has one folder. So each is tried.
std::string SpellingFinder::find_below(const std::string& folder, std::string_view path) {
    const std::string name(formats::take_until(path, '/'));
    const auto follow = [&](const os::FolderEntry& entry) -> std::string {
        if (entry.is_folder == path.empty()) {
            return "";
        }
        return entry.is_folder ? find_below(folder + entry.name + "/", path) : folder + entry.name;
    };
    auto& [entries, by_any_case] = listing(folder);
    const auto exact = std::ranges::lower_bound(entries, name, {}, &os::FolderEntry::name);
    std::string found = exact != entries.end() && exact->name == name ? follow(*exact) : "";
    if (!found.empty()) {
        return found;
    }
    if (by_any_case.empty()) {
        index_by_any_case(entries, by_any_case);
    }
    for (auto [it, end] = by_any_case.equal_range(canonical(name)); it != end && found.empty();
         ++it) {
        const os::FolderEntry& entry = *it->second;
        const bool is_loop =
            entry.is_folder && entry.is_link && os::links_to_its_parent(folder + entry.name);
        found = entry.name == name || is_loop ? "" : follow(entry);
    }
    return found;
}

SpellingFinder::Listing& SpellingFinder::listing(const std::string& folder) {
    if (const auto known = listings_.find(folder); known != listings_.end()) {
        return known->second;
    }
    const std::string path = folder.empty() ? "." : folder.substr(0, folder.size() - 1);
    return listings_[folder] = Listing{os::list_folder_if_any(path)};
}

}  // namespace kiln::pipeline
