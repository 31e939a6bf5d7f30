#include "pipeline/job/probes.h"

#include <algorithm>
#include <utility>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {

Digest refusal_answer(std::string_view reason) {
    return Hasher().add("refused").add(reason).finish();
}

std::vector<std::string> NameFinder::find(Probe probe, std::string_view name) {
    std::vector<std::string> paths{std::string(folder_of(kAssetsPrefix))};
    for (bool is_last = false; !is_last;) {
        is_last = name.find('/') == std::string_view::npos;
        const std::string part(is_last ? name : name.substr(0, name.find('/') + 1));
        name.remove_prefix(part.size());
        const bool is_numbered = is_last && probe == Probe::kNumbered;
        for (const std::string& folder : std::exchange(paths, {})) {
            const Listing& all = listing(folder);
            // The colon comes after the digits.
            const auto end = is_numbered ? all.lower_bound(part + ":") : all.upper_bound(part);
            for (auto entry = all.lower_bound(is_numbered ? part + "0" : part); entry != end;
                 ++entry) {
                if (entry->first.find_first_not_of("0123456789", part.size()) ==
                    std::string::npos) {
                    paths.push_back(entry->second);
                }
            }
        }
    }
    return paths;
}

std::vector<std::string> NameFinder::list_sources(const std::vector<Glob>& ignore) {
    std::vector<std::string> paths;
    for (std::vector<std::string> folders{std::string(folder_of(kAssetsPrefix))};
         !folders.empty();) {
        const Listing& entries = listing(folders.back());
        folders.pop_back();
        for (const auto& [key, path] : entries) {
            const bool is_folder = key.ends_with('/');
            if (is_utf8(path) &&
                !is_skipped(canonical(path.substr(kAssetsPrefix.size())), is_folder, ignore)) {
                (is_folder ? folders : paths).push_back(path);
            }
        }
    }
    return paths;
}

Digest NameFinder::answer(std::span<const std::string> paths) {
    Hasher hasher;
    for (const std::string& path : paths) {
        hasher.add(path);
    }
    return hasher.finish();
}

const NameFinder::Listing& NameFinder::listing(const std::string& folder) {
    const auto [place, is_new] = listings_.try_emplace(folder);
    if (is_new && os::is_folder(folder)) {
        for (const os::FolderEntry& entry : os::list_folder(folder)) {
            const std::string key = entry.is_folder ? canonical(entry.name) + "/"
                                                    : canonical(without_extension(entry.name));
            const std::string path = folder + "/" + entry.name;
            if (!entry.is_folder || !entry.is_link || is_followed(path)) {
                place->second.emplace(key, path);
            }
        }
    }
    return place->second;
}

}  // namespace kiln::pipeline
