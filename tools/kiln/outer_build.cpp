#include "tools/kiln/outer_build.h"

#include <algorithm>

#include "formats/depfile/depfile.h"
#include "pipeline/driver/plan/identity.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/os/file_date.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/path_target.h"
#include "pipeline/os/program.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

/// A folder's date tells of a file that comes or goes.
std::string itself_or_nearest_folder(std::string path) {
    while (!path.empty() && !os::find_target(path)) {
        path.resize(folder_of(path).size());
    }
    return path.empty() ? "." : path;
}

/// A path that a depfile cannot hold becomes a file that never exists, so that Kiln always runs.
std::string spelling_of(const std::string& file) {
    std::string path = os::absolute_path(file);
    if (!formats::fits_a_depfile(path) && os::is_folder(path)) {
        path += "/.";  // Some names are a trouble only at the end of a path.
    }
    return formats::fits_a_depfile(path) ? path : "kiln-runs-always";
}

}  // namespace

OuterInputs::OuterInputs(const Outcome& outcome, const BuildRequest& request)
    : output_(request.target.folder()) {
    std::set<std::string> inputs = outcome.inputs;
    for (const std::string& folder : folders_from("assets")) {
        inputs.insert(folder);
        for (const os::FolderEntry& entry : os::list_folder(folder)) {
            inputs.insert(entry.name.starts_with('.') ? folder : folder + "/" + entry.name);
        }
    }
    inputs.insert(os::own_program());
    for (const ConverterSpec& converter : request.converters) {
        const std::vector<std::string> files = files_of(converter);
        inputs.insert(files.begin(), files.end());
    }
    std::ranges::transform(inputs, std::inserter(paths_, paths_.end()), itself_or_nearest_folder);
    paths_.erase("/");
}

std::string OuterInputs::depfile_for(const std::string& stamp) const {
    std::set<std::string> listed{spelling_of(output_)};
    std::ranges::transform(paths_, std::inserter(listed, listed.end()), spelling_of);
    return formats::write_depfile(stamp, listed);
}

std::int64_t OuterInputs::date_for_stamp(std::int64_t start) const {
    const auto is_newer = [&](const std::string& path) { return os::date_of(path) > start; };
    return std::ranges::any_of(paths_, is_newer) ? start : std::max(start, os::date_of(output_));
}

}  // namespace kiln::tools
