#pragma once

#include <string>
#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/kinds/scene/entry/mesh_record.h"

namespace kiln::pipeline {

struct CollisionTree {
    std::vector<Vec3> points;
    std::vector<layout::Triangle> triangles;
    std::vector<layout::TreeNode> tree;
};

struct NamedTake {
    std::string name;
    std::string clip;
};

/// What the converter makes of a scene's meshes, bind places and takes.
struct SceneParts {
    std::vector<TriangleMesh> meshes;
    std::vector<Instance> instances;
    std::vector<Mat4> bind_worlds;
    std::vector<CollisionTree> collision_meshes;
    std::vector<Marker> markers;
    std::vector<NamedTake> takes;
};

/// Node paths must be distinct, and so must the names of each node's channels.
formats::OwnedEntry scene_entry(std::string name, const formats::Scene& scene,
                                const SceneParts& parts);

}  // namespace kiln::pipeline
