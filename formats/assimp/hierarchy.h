#pragma once

#include <assimp/matrix4x4.h>

#include <map>
#include <string>
#include <vector>

#include "formats/scene/scene.h"
#include "formats/scene/space.h"

struct aiNode;
struct aiScene;

namespace kiln::formats {

bool is_gltf(const aiScene& scene);
glm::dmat4 to_glm(const aiMatrix4x4& matrix);

struct ImportedNode {
    const aiNode* node = nullptr;
    glm::dmat4 world{1};  ///< As saved, in Kiln's space.
};

/// The artist's nodes, in the order of `Scene::nodes`.
class Hierarchy {
public:
    /// Fills `scene.nodes`.
    Hierarchy(const aiScene& imported, Scene& scene);

    const Space& space() const { return space_; }
    const std::vector<ImportedNode>& nodes() const { return nodes_; }

    /// The node that has this name, or else `kNoIndex`. Assimp knows joints and animated nodes by
    /// name only, so one that two nodes share throws `FormatError`.
    std::uint32_t find(const std::string& name) const;

private:
    void add_branch(const aiNode& node, std::uint32_t parent, std::size_t depth, Scene& scene);

    Space space_;
    std::vector<ImportedNode> nodes_;
    std::multimap<std::string, std::uint32_t> by_name_;
};

}  // namespace kiln::formats
