#include "formats/assimp/hierarchy.h"

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <span>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

/// Assimp adds a root to every scene but a glTF that has a single one of its own.
bool has_added_root(const aiScene& scene) {
    const aiNode& root = *scene.mRootNode;
    const bool is_own = is_gltf(scene) && root.mName != aiString("ROOT");
    return !is_own && root.mNumMeshes == 0;
}

glm::dmat4 added_root_transform(const aiScene& scene) {
    return has_added_root(scene) ? to_glm(scene.mRootNode->mTransformation) : glm::dmat4(1);
}

std::span<aiNode* const> children(const aiNode& node) {
    return {node.mChildren, node.mNumChildren};
}

}  // namespace

bool is_gltf(const aiScene& scene) {
    aiString importer;
    return scene.mMetaData != nullptr &&
           scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, importer) &&
           std::string_view(importer.C_Str()).starts_with("glTF");
}

glm::dmat4 to_glm(const aiMatrix4x4& matrix) {
    glm::dmat4 result;
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            result[column][row] = matrix[row][column];
        }
    }
    return result;
}

Hierarchy::Hierarchy(const aiScene& imported, Scene& scene)
    : space_(added_root_transform(imported)) {
    for (const aiNode* top : has_added_root(imported) ? children(*imported.mRootNode)
                                                      : std::span(&imported.mRootNode, 1)) {
        add_branch(*top, kNoIndex, 1, scene);
    }
}

void Hierarchy::add_branch(const aiNode& node, std::uint32_t parent, std::size_t depth,
                           Scene& scene) {
    check_node_depth(depth);
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    const std::string name = node.mName.C_Str();
    const glm::dmat4 local = space_.transform(to_glm(node.mTransformation));
    if (has_shear(local)) {
        scene.omissions.push_back(
            fmt::format("the shear of \"{}\" is left out; freeze or apply its transform", name));
    }
    by_name_.emplace(name, index);
    nodes_.push_back({&node, parent == kNoIndex ? local : nodes_[parent].world * local});
    scene.nodes.push_back({name, parent, decompose(local)});
    for (const aiNode* child : children(node)) {
        add_branch(*child, index, depth + 1, scene);
    }
}

std::uint32_t Hierarchy::find(const std::string& name) const {
    const auto [first, end] = by_name_.equal_range(name);
    if (first != end && std::next(first) != end) {
        throw FormatError(fmt::format(
            "several nodes are named \"{}\", and one is a bone or is animated; rename them", name));
    }
    return first == end ? kNoIndex : first->second;
}

}  // namespace kiln::formats
