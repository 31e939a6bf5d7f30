#include "kiln/pose.h"

namespace kiln {
namespace {

Mat4 blend(std::span<const Influence> influences, std::span<const Mat4> skinning) {
    Mat4 blended{{}};
    for (const Influence influence : influences) {
        const float share = static_cast<float>(influence.weight) / kFullWeight;
        for (std::size_t i = 0; i < blended.values.size(); ++i) {
            blended.values[i] += skinning[influence.joint].values[i] * share;
        }
    }
    return blended;
}

}  // namespace

Error saved_pose(const Scene& scene, std::span<Transform> locals) {
    return sample_pose(scene, Clip(), 0, locals);
}

Error sample_pose(const Scene& scene, const Clip& clip, float time, std::span<Transform> locals) {
    if (locals.size() < scene.node_count()) {
        return Error::kBufferTooSmall;
    }
    for (std::size_t index = 0; index < scene.node_count(); ++index) {
        const Node node = scene.node(index);
        const std::span<const Key> keys = clip.keys(node.id);
        locals[index] = keys.empty() ? node.local : sample(keys, time);
    }
    return Error::kNone;
}

Error world_matrices(const Scene& scene, std::span<const Transform> locals,
                     std::span<Mat4> worlds) {
    if (locals.size() < scene.node_count() || worlds.size() < scene.node_count()) {
        return Error::kBufferTooSmall;
    }
    for (std::size_t index = 0; index < scene.node_count(); ++index) {
        const std::uint32_t parent = scene.node(index).parent;
        const Mat4 local = to_matrix(locals[index]);
        worlds[index] = parent == kNoIndex ? local : worlds[parent] * local;
    }
    return Error::kNone;
}

Error skinning_matrices(const Mesh& mesh, std::span<const Mat4> worlds, std::span<Mat4> skinning) {
    bool enough = skinning.size() >= mesh.joints.size();
    for (const Joint& joint : mesh.joints) {
        enough = enough && joint.node < worlds.size();
    }
    if (!enough) {
        return Error::kBufferTooSmall;
    }
    for (std::size_t index = 0; index < mesh.joints.size(); ++index) {
        skinning[index] = worlds[mesh.joints[index].node] * mesh.joints[index].inverse_bind;
    }
    return Error::kNone;
}

Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning, std::span<Vertex> skinned) {
    if (skinning.size() < mesh.joints.size() || skinned.size() < mesh.vertices.size()) {
        return Error::kBufferTooSmall;
    }
    const std::size_t per_vertex = mesh.influences_per_vertex();
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        const auto influences = mesh.influences.subspan(index * per_vertex, per_vertex);
        const Mat4 matrix = mesh.skinned() ? blend(influences, skinning) : Mat4();
        const Vertex& vertex = mesh.vertices[index];
        skinned[index] = {transform_point(matrix, vertex.position),
                          transform_normal(matrix, vertex.normal), vertex.uv};
    }
    return Error::kNone;
}

}  // namespace kiln
