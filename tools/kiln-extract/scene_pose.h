#pragma once

#include <vector>

#include "kiln/scene.h"
#include "tools/kiln-extract/extract.h"

namespace kiln::tools {

struct ScenePose {
    std::vector<Mat4> worlds;
    std::vector<float> channels;
    bool is_bind = false;
};

/// As --pose, --clip and --time ask. Throws `UsageError`.
ScenePose pose_scene(const BuiltPacks& packs, const Scene& scene, const Extraction& extraction);

}  // namespace kiln::tools
