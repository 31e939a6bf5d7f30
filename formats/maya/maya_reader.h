#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/scene/scene.h"

namespace kiln::formats {

struct MayaFile {
    std::string path;
    Bytes bytes;
};

/// Returns the file that a path in the scene at `from` refers to. Its bytes must last until the
/// reading ends. Throws `FormatError` if there is no such file.
using ReferenceFinder = std::function<MayaFile(const std::string& from, const std::string& path)>;

/// Reads a Maya scene, ASCII or binary, as it stands at its current frame, with its playback range
/// as one take. Without `is_z_up`, the scene's views decide the up axis. The scene keeps nothing of
/// the files. Throws `NeedsMaya`, and any other `FormatError`.
Scene read_maya(const MayaFile& file, const ReferenceFinder& find_reference,
                std::optional<bool> is_z_up = std::nullopt);

}  // namespace kiln::formats
