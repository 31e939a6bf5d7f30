// Assimp reads a glTF's keys and drops how they are joined, so that is looked up in the file
// itself.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

struct GltfSamplers {
    /// A node's name, and "translation", "rotation", "scale" or "weights".
    std::set<std::pair<std::string, std::string>> stepped;

    /// Whether some keys are joined in a way that is not followed.
    bool has_others = false;
};

/// One for each animation of a .gltf or a .glb that Assimp has accepted.
std::vector<GltfSamplers> read_gltf_samplers(Bytes file);

}  // namespace kiln::formats
