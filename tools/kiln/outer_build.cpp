#include "tools/kiln/outer_build.h"

#include <filesystem>

#include "formats/depfile/depfile.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/os/program.h"
#include "pipeline/watch/watcher.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

/// A folder's date tells of a file that comes or goes. The project's own changes with every first
/// build, and so is left out.
std::string itself_or_nearest_folder(std::string path) {
    while (!path.empty() && !std::filesystem::exists(path)) {
        path = std::filesystem::path(path).parent_path();
    }
    return path;
}

/// What cannot be spelt becomes a file that is never there, so that Kiln always runs.
std::string spelling_of(const std::string& file) {
    std::string path = std::filesystem::absolute(file).lexically_normal();
    if (!formats::fits_a_depfile(path) && os::is_folder(path)) {
        path += "/.";  // Some names are a trouble only at the end of a path.
    }
    return formats::fits_a_depfile(path) ? path : "kiln-runs-always";
}

}  // namespace

std::string depfile_for(const std::string& target, const Outcome& outcome, Converters converters) {
    Paths inputs = outcome.inputs;
    for (const std::string& folder : folders_from("assets")) {
        inputs.insert(folder);
        for (const os::FolderEntry& entry : os::list_folder(folder)) {
            inputs.insert(entry.name.starts_with('.') ? folder : folder + "/" + entry.name);
        }
    }
    inputs.insert(os::own_program());
    for (const ConverterSpec& converter : converters) {
        inputs.insert(os::beside_own_program(converter.program()));
    }
    Paths listed;
    for (const std::string& input : inputs) {
        if (const std::string found = itself_or_nearest_folder(input); !found.empty()) {
            listed.insert(spelling_of(found));
        }
    }
    return formats::write_depfile(target, listed);
}

}  // namespace kiln::tools
