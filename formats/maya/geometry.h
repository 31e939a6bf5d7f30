#pragma once

#include <map>
#include <vector>

#include "formats/maya/graph.h"
#include "formats/maya/signal.h"
#include "formats/scene/scene.h"

namespace kiln::formats::maya {

struct Influence {
    Plug joint;  ///< Its world matrix.
    glm::dmat4 world_to_joint{1};
};

/// A blend shape's weight, which several meshes may share.
struct ShapeWeight {
    std::string name;
    Number value;
};

/// What flows down a mesh's history, in Maya's own space. Deformers are noted, and not applied.
struct Geometry {
    /// Its normals are those that are locked, and else zero, or none. Its weights count among
    /// `influences`, and its shapes among `shape_weights`.
    SceneMesh mesh;
    std::vector<bool> is_hard;  ///< For the edge that starts at each corner.
    std::vector<int> uv_set_indices;

    const Node* skin = nullptr;
    glm::dmat4 bind_world{1};
    std::vector<Influence> influences;
    std::vector<ShapeWeight> shape_weights;

    /// For each groupId node, the list of its faces or vertices.
    std::map<const Node*, const Setting*> groups;
    std::vector<std::string> omissions;
};

}  // namespace kiln::formats::maya
