#include "pipeline/names/asset_boundary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pipeline/names/project_paths.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/path_target.h"

namespace kiln::pipeline {
namespace {

using TargetType = os::PathTarget::Type;

bool is_at_or_below(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

/// /dev/shm is an ordinary file system, in which a fast build may well lie.
bool belongs_to_the_kernel(std::string_view path) {
    return is_at_or_below(path, "/proc") || is_at_or_below(path, "/sys") ||
           (is_at_or_below(path, "/dev") && !path.starts_with("/dev/shm/"));
}

/// Returns an absolute path up to the end of its last hidden name, or an empty text.
std::string_view innermost_hidden(std::string_view path) {
    const std::size_t start = path.rfind("/.");
    return start == std::string_view::npos ? "" : path.substr(0, path.find('/', start + 1));
}

/// A trusted program is often a link out of its own installation, so its folder counts too.
bool holds_project_or(const std::string& trusted, std::string_view folder) {
    const std::array<std::string, 4> places{".", std::string(folder_of(kAssetsPrefix)), trusted,
                                            std::string(folder_of(trusted))};
    return std::ranges::any_of(places, [&](const std::string& place) {
        const std::optional<os::PathTarget> target = os::find_target(place);
        return target && is_at_or_below(target->path, folder);
    });
}

bool is_in_marked_share(std::string_view path, std::string_view hidden_folder) {
    for (; path.size() >= hidden_folder.size(); path = folder_of(path)) {
        if (os::find_stamp(fmt::format("{}/{}", path, kShareMark))) {
            return true;
        }
    }
    return false;
}

/// Returns the name that hides what is at an absolute path, or an empty text.
std::string_view hiding_name(std::string_view path, const std::string& trusted) {
    const std::string_view hidden = innermost_hidden(path);
    const bool is_visible =
        hidden.empty() || holds_project_or(trusted, hidden) || is_in_marked_share(path, hidden);
    return is_visible ? "" : file_name(hidden);
}

std::string why_hidden(const std::string& path, const os::PathTarget& target,
                       const std::string& trusted) {
    const std::string spelled =
        os::normal_path(path.starts_with('/') ? path : os::working_folder() + "/" + path);
    if (const std::string_view name = hiding_name(spelled, trusted); !name.empty()) {
        return fmt::format(
            "is hidden (\"{}\"), and may be secret; if it is an asset, move it under assets/",
            name);
    }
    const std::string_view name = hiding_name(target.path, trusted);
    if (name.empty()) {
        return "";
    }
    if (target.type == TargetType::kFile && name == file_name(target.path)) {
        return fmt::format("leads to the hidden file \"{}\", which may be secret; remove the link",
                           name);
    }
    return fmt::format(
        "leads into the hidden folder \"{}\", which may hold secrets; remove the link, or if that "
        "is an art share, put an empty file named {} in the share",
        name, kShareMark);
}

}  // namespace

bool is_asset_path(std::string_view path) {
    return path.starts_with(kAssetsPrefix) && path.find("/.") == std::string_view::npos;
}

std::string why_off_limits(const std::string& path, const std::string& trusted) {
    const std::optional<os::PathTarget> target = os::find_target(path);
    if (!target) {
        return "";
    }
    if (target->type == TargetType::kSpecial || belongs_to_the_kernel(target->path)) {
        return "is or leads to a device, a pipe or a file of the system; replace it with an "
               "ordinary file";
    }
    return why_hidden(path, *target, trusted);
}

std::string why_no_asset(const std::string& path) {
    std::string reason = why_off_limits(path);
    if (reason.empty() && !is_asset_path(path) && os::find_stamp(path)) {
        reason = "is not an asset; move it to a visible folder under assets/";
    }
    return reason;
}

}  // namespace kiln::pipeline
