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

/// Returns whether Assimp read the scene from glTF.
bool is_gltf(const aiScene& scene);

/// Converts Assimp's row-major matrix.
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

    /// Returns the conversion from the file's axes and unit to Kiln's.
    const Space& space() const { return space_; }

    /// Returns Assimp's node for each of the scene's nodes.
    const std::vector<ImportedNode>& nodes() const { return nodes_; }

    /// Returns the index of the node that has this name, or `kNoIndex`. Assimp knows bones and
    /// animated nodes by name only, so a name that two nodes share throws `FormatError`.
    std::uint32_t find(const std::string& name) const;

private:
    void add_branch(const aiNode& node, std::uint32_t parent, std::size_t depth, Scene& scene);

    Space space_;
    std::vector<ImportedNode> nodes_;
    std::multimap<std::string, std::uint32_t> by_name_;
};

}  // namespace kiln::formats
