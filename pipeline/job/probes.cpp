#include "pipeline/job/probes.h"

#include "pipeline/core/asset_name.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {

std::vector<std::string> NameFinder::find(std::string_view name) {
    std::vector<std::string> paths{std::string(folder_of(kAssetsPrefix))};
    while (!name.empty()) {
        const std::string_view part = name.substr(0, std::min(name.find('/'), name.size() - 1) + 1);
        name.remove_prefix(part.size());
        for (const std::string& folder : std::exchange(paths, {})) {
            for (auto [entry, end] = listing(folder).equal_range(part); entry != end; ++entry) {
                paths.push_back(entry->second);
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
            place->second.emplace(key, folder + "/" + entry.name);
        }
    }
    return place->second;
}

}  // namespace kiln::pipeline
