#pragma once

#include "formats/scene/scene.h"

namespace kiln::formats {

/// Reads FBX 7, binary or ASCII. The scene keeps nothing of `file`. Throws `FormatError`.
Scene read_fbx(Bytes file);

}  // namespace kiln::formats
