#pragma once

#include <map>
#include <vector>

#include "formats/maya/evaluation/signal.h"
#include "formats/maya/graph/graph.h"
#include "formats/maya/modeling/poly_mesh.h"
#include "formats/scene/scene.h"

namespace kiln::formats::maya {

struct Influence {
    Plug joint;  ///< The plug of the joint's world matrix.
    glm::dmat4 world_to_joint{1};
};

/// A blend shape's weight, which several meshes may share.
struct ShapeWeight {
    std::string name;
    Number value;
};

/// What flows down a mesh's history, in Maya's own space. Deformers are noted, and not applied.
struct Geometry {
    PolyMesh poly;

    /// Until the history ends, this has only skin weights, which index `influences`, and blend
    /// shapes, which index `shape_weights`.
    SceneMesh mesh;

    const Node* skin = nullptr;
    glm::dmat4 bind_world{1};
    std::vector<Influence> influences;
    std::vector<ShapeWeight> shape_weights;

    /// For each groupId node, the list of its vertices. Faces name their own groups.
    std::map<const Node*, const Setting*> groups;
    std::vector<std::string> omissions;
};

}  // namespace kiln::formats::maya
