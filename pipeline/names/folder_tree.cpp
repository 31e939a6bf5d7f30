#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

void add_folders_in(const std::string& folder, std::vector<std::string>& folders) try {
    for (const os::FolderEntry& entry : os::list_folder(folder)) {
        const std::string path = folder + "/" + entry.name;
        if (entry.is_folder && !is_skipped(canonical(entry.name), true, {}) &&
            (!entry.is_link || is_followed(path))) {
            folders.push_back(path);
        }
    }
} catch (const std::system_error&) {
    return;  // It has just gone, or the build reports it.
}

}  // namespace

bool is_followed(const std::string& link) {
    return !os::links_to_its_parent(link) && why_off_limits(link).empty();
}

std::vector<std::string> folders_from(const std::string& folder) {
    std::vector<std::string> folders{folder};
    for (std::size_t index = 0; index < folders.size(); ++index) {
        add_folders_in(std::string(folders[index]), folders);
    }
    return folders;
}

}  // namespace kiln::pipeline
