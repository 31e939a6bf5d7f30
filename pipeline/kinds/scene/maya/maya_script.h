// The MEL script with which Maya exports a scene, and the status file that it writes. On Windows,
// Maya reads and writes text in the system's code page, not in UTF-8.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace kiln::pipeline {

/// All of these paths are absolute.
struct MayaExportPaths {
    std::string project;
    std::string scene;
    std::string fbx;
    std::string status;  ///< The script writes this file last, and only if the export succeeded.
};

struct MayaScript {
    std::string text;  ///< It is all ASCII, and so reads the same in every code page.

    /// Maya's environment must have these, each as "NAME=value". They hold the paths that are not
    /// ASCII.
    std::vector<std::string> variables;
};

/// Returns a script that opens a scene without running its script nodes, and exports it with its
/// playback range baked. Without `is_z_up`, the scene's views decide the up axis.
MayaScript maya_export_script(const MayaExportPaths& paths, std::optional<bool> is_z_up);

/// Reads a status file, and returns the paths of the files that the scene uses. Returns nothing if
/// the script did not finish.
std::optional<std::vector<std::string>> read_maya_status(const std::string& path);

}  // namespace kiln::pipeline
