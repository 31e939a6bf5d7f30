#pragma once

#include "formats/scene/packed_pose.h"
#include "tools/kiln-extract/extract.h"

namespace kiln::tools {

struct ScenePose : formats::PackedPose {
    bool is_bind = false;
};

/// Poses the scene as --pose, --clip and --time ask. Throws `UsageError`.
ScenePose pose_scene(const BuiltPacks& packs, const Scene& scene, const Extraction& extraction);

}  // namespace kiln::tools
