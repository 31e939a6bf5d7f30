// Assimp reads the keyframes of a glTF and drops their interpolation, so Kiln looks that up itself.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

struct GltfSamplers {
    /// The channels with step interpolation: a node's name, and "translation", "rotation", "scale"
    /// or "weights".
    std::set<std::pair<std::string, std::string>> stepped;

    /// Whether some channel has an interpolation that Kiln does not follow.
    bool has_others = false;
};

/// Returns the samplers of each animation in a .gltf or a .glb that Assimp has accepted.
std::vector<GltfSamplers> read_gltf_samplers(Bytes file);

}  // namespace kiln::formats
