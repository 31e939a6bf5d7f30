#include "formats/gltf/skins.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "formats/scene/space.h"

namespace kiln::formats::gltf {
namespace {

std::vector<glm::dmat4> read_inverse_binds(const Reading& reading, const tinygltf::Skin& skin) {
    std::vector<glm::dmat4> matrices(skin.joints.size(), glm::dmat4(1));
    if (skin.inverseBindMatrices < 0) {
        return matrices;
    }
    const Accessor accessor = reading.accessor(skin.inverseBindMatrices);
    accessor.require(matrices.size(), 16, 16);
    for (std::size_t joint = 0; joint < matrices.size(); ++joint) {
        for (int at = 0; at < 16; ++at) {
            matrices[joint][at / 4][at % 4] = accessor.number(joint, at);
        }
    }
    return matrices;
}

bool nearly_equal(const glm::dmat4& a, const glm::dmat4& b) {
    double worst = 0;
    for (int axis = 0; axis < 3; ++axis) {
        worst = std::max(worst, glm::length(a[axis] - b[axis]) / glm::length(a[axis]));
    }
    return worst < 0.01;
}

/// Returns a mesh's world matrix in the bind pose. glTF does not state it, and a mesh's own space
/// may have another unit or other axes, as a quantized one has. In a file that is saved in its bind
/// pose, every bone gives it. In any other, only the scale is known.
glm::dmat4 find_bind_world(const std::vector<glm::dmat4>& skinning) {
    if (skinning.empty() || !std::isnormal(glm::determinant(skinning.front()))) {
        return glm::identity<glm::dmat4>();
    }
    const glm::dmat4& first = skinning.front();
    if (std::ranges::all_of(skinning,
                            [&](const glm::dmat4& it) { return nearly_equal(first, it); })) {
        return first;
    }
    const glm::dmat4 scaled = glm::scale(glm::dmat4(1), glm::dvec3(glm::length(first[0])));
    return nearly_equal(scaled, glm::dmat4(1)) ? glm::dmat4(1) : scaled;
}

}  // namespace

Skin read_skin(Reading& reading, int index) {
    const tinygltf::Skin& from = item_at(reading.model.skins, index, "skin");
    const std::vector<glm::dmat4> inverse_binds = read_inverse_binds(reading, from);
    Skin skin;
    std::vector<glm::dmat4> skinning;
    for (std::size_t at = 0; at < from.joints.size(); ++at) {
        const std::uint32_t node = reading.node_indices[from.joints[at]];
        skin.joints.push_back({to_mat4(inverse_binds[at]), node});
        skinning.push_back(reading.worlds[node] * inverse_binds[at]);
        reading.scene.nodes[node].is_joint = true;
    }
    const glm::dmat4 bind_world = find_bind_world(skinning);
    skin.bind_world = to_mat4(bind_world);
    for (std::size_t at = 0; at < from.joints.size(); ++at) {
        if (std::isnormal(glm::determinant(inverse_binds[at]))) {
            reading.scene.bind_places.push_back(
                {skin.joints[at].node, to_mat4(bind_world * glm::inverse(inverse_binds[at]))});
        }
    }
    return skin;
}

}  // namespace kiln::formats::gltf
