#include "formats/assimp/hierarchy.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <span>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

constexpr int kMaxDepth = 1000;

/// Assimp adds a root to every scene but a glTF that has a single one of its own.
bool has_added_root(const aiScene& scene) {
    const aiNode& root = *scene.mRootNode;
    const bool is_own = is_format(scene, "glTF") && root.mName != aiString("ROOT");
    return !is_own && root.mNumMeshes == 0;
}

glm::dmat4 added_root_transform(const aiScene& scene) {
    return has_added_root(scene) ? to_glm(scene.mRootNode->mTransformation) : glm::dmat4(1);
}

bool is_helper(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find(kHelperMark) != std::string_view::npos;
}

std::span<aiNode* const> children(const aiNode& node) {
    return {node.mChildren, node.mNumChildren};
}

}  // namespace

Hierarchy::Hierarchy(const aiScene& imported, Scene& scene)
    : space_(imported, added_root_transform(imported)) {
    if (!has_added_root(imported)) {
        visit(*imported.mRootNode, {}, scene);
        return;
    }
    for (const aiNode* child : children(*imported.mRootNode)) {
        visit(*child, {}, scene);
    }
}

void Hierarchy::visit(const aiNode& node, Place place, Scene& scene) {
    place.helpers.push_back(&node);
    if (!is_helper(node)) {
        place = {add(place, scene), {}, place.depth + 1};
    }
    if (place.depth > kMaxDepth) {
        throw FormatError(fmt::format("nodes are nested more than {} deep", kMaxDepth));
    }
    for (const aiNode* child : children(node)) {
        visit(*child, place, scene);
    }
}

std::uint32_t Hierarchy::add(const Place& place, Scene& scene) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    glm::dmat4 local(1);
    for (const aiNode* link : place.helpers) {
        local *= to_glm(link->mTransformation);
        by_name_.emplace(link->mName.C_Str(), index);
    }
    local = space_.transform(local);

    const std::string name = place.helpers.back()->mName.C_Str();
    if (has_shear(local)) {
        scene.omissions.push_back(
            fmt::format("the shear of \"{}\" is left out; freeze or apply its transform", name));
    }
    const glm::dmat4 above = place.parent == kNoIndex ? glm::dmat4(1) : nodes_[place.parent].world;
    nodes_.push_back({place.helpers, above * local});
    scene.nodes.push_back({name, place.parent, decompose(local)});
    return index;
}

std::uint32_t Hierarchy::find(const std::string& name) const {
    const auto [first, end] = by_name_.equal_range(name);
    if (first != end && std::next(first) != end) {
        throw FormatError(fmt::format(
            "several nodes are named \"{}\", and one is a joint or is animated; rename them",
            name));
    }
    return first == end ? kNoIndex : first->second;
}

}  // namespace kiln::formats
