#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/bytes/buffer.h"
#include "formats/scene/scene.h"

namespace kiln::formats {

/// Returns the content of a file that a scene refers to, such as an OBJ's materials or a glTF's
/// buffers, or nothing if there is no such file.
using SideFileReader = std::function<std::optional<Buffer>(const std::string& path)>;

/// Reads glTF, COLLADA, OBJ and the like. `path` picks the format, and side files are looked
/// for beside it; the disk is never touched. Throws `FormatError`.
Scene read_with_assimp(const std::string& path, Bytes file, const SideFileReader& read_side_file);

}  // namespace kiln::formats
