#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/assimp/space.h"
#include "formats/scene/scene.h"

struct aiNode;

namespace kiln::formats {

/// Follows a node's name in the names of its helpers.
inline constexpr const char* kHelperMark = "_$AssimpFbx$_";

/// One of the artist's nodes. Assimp splits an FBX node's pivots into helper nodes above it.
struct ImportedNode {
    std::vector<const aiNode*> chain;  ///< The helpers from the top down, and then the node.
    glm::dmat4 world{1};               ///< As saved, in Kiln's space.
};

/// The artist's nodes, in the order of `Scene::nodes`.
class Hierarchy {
public:
    /// Fills `scene.nodes`.
    Hierarchy(const aiScene& imported, Scene& scene);

    const Space& space() const { return space_; }
    const std::vector<ImportedNode>& nodes() const { return nodes_; }

    /// The node that has this name, or a helper of this name, or else `kNoIndex`. Assimp knows
    /// joints and animated nodes by name only, so one that two nodes share throws `FormatError`.
    std::uint32_t find(const std::string& name) const;

private:
    struct Place {
        std::uint32_t parent = kNoIndex;
        std::vector<const aiNode*> helpers;
        int depth = 0;
    };

    void visit(const aiNode& node, Place place, Scene& scene);
    std::uint32_t add(const Place& place, Scene& scene);

    Space space_;
    std::vector<ImportedNode> nodes_;
    std::multimap<std::string, std::uint32_t> by_name_;
};

}  // namespace kiln::formats
