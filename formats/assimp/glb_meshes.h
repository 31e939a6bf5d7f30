#pragma once

#include <assimp/scene.h>

#include <algorithm>
#include <span>
#include <vector>

#include "kiln/scene.h"

namespace kiln::formats {

/// Assimp needs a single root, and its reader gives one of this name to a glTF that has several.
inline constexpr const char* kGlbRoot = "ROOT";

aiVector3D to_assimp(Vec3 vector);
aiMatrix4x4 to_assimp(const Mat4& matrix);

/// Assimp's types own their arrays, and what those point to.
template <class Item>
void hand_over(const std::vector<Item>& items, Item*& array, unsigned& count) {
    array = items.empty() ? nullptr : new Item[items.size()];
    count = static_cast<unsigned>(items.size());
    std::ranges::copy(items, array);
}

/// Hangs the finest level of each instance on its node, as a mesh for each material.
void add_glb_meshes(const kiln::Scene& scene, std::span<aiNode* const> nodes, aiScene& out);

}  // namespace kiln::formats
