#include "formats/assimp/meshes.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "formats/bytes/format_error.h"
#include "formats/scene/skin_weights.h"

namespace kiln::formats {
namespace {

constexpr unsigned kMaxJoints = 0xffff;

void read_vertices(const aiMesh& from, const Space& space, SceneMesh& mesh) {
    for (unsigned index = 0; index < from.mNumVertices; ++index) {
        const aiVector3D normal = from.HasNormals() ? from.mNormals[index] : aiVector3D();
        const aiVector3D uv =
            from.HasTextureCoords(0) ? from.mTextureCoords[0][index] : aiVector3D();
        mesh.vertices.push_back(
            {space.point(from.mVertices[index]), space.normal(normal), {uv.x, 1 - uv.y}});
        if (from.HasVertexColors(0)) {
            const aiColor4D color = from.mColors[0][index];
            mesh.colors.push_back({color.r, color.g, color.b, color.a});
        }
    }
}

void read_triangles(const aiMesh& from, const Space& space, SceneMesh& mesh) {
    const int second = space.mirrors() ? 2 : 1;
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
        if (face.mNumIndices == 3) {
            const unsigned* corners = face.mIndices;
            mesh.indices.insert(mesh.indices.end(),
                                {corners[0], corners[second], corners[3 - second]});
        }
    }
    if (std::ranges::any_of(mesh.indices, [&](unsigned it) { return it >= from.mNumVertices; })) {
        throw_damaged("a face uses a vertex that does not exist");
    }
}

/// Adds the mesh's joints, and gives each vertex's weights.
std::vector<std::vector<Weight>> read_bones(const aiMesh& from, const Hierarchy& hierarchy,
                                            SceneMesh& mesh) {
    std::vector<std::vector<Weight>> weights(from.mNumVertices);
    for (const aiBone* bone : std::span(from.mBones, from.mNumBones)) {
        const std::uint32_t node = hierarchy.find(bone->mName.C_Str());
        if (node == kNoIndex) {
            throw FormatError(fmt::format("the joint \"{}\" is not in the file; export it too",
                                          bone->mName.C_Str()));
        }
        const auto joint = static_cast<std::uint16_t>(mesh.joints.size());
        const glm::dmat4 inverse_bind = hierarchy.space().transform(to_glm(bone->mOffsetMatrix));
        mesh.joints.push_back({to_mat4(inverse_bind), node});
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            if (weight.mWeight > 0 && weight.mVertexId < weights.size()) {
                weights[weight.mVertexId].push_back({joint, weight.mWeight});
            }
        }
    }
    return weights;
}

/// A vertex without weights follows the mesh's own node.
void read_skin(const aiMesh& from, const Hierarchy& hierarchy, std::uint32_t node,
               SceneMesh& mesh) {
    if (from.mNumBones >= kMaxJoints) {
        throw FormatError(fmt::format("a mesh has more than {} joints", kMaxJoints - 1));
    }
    std::vector<std::vector<Weight>> weights = read_bones(from, hierarchy, mesh);
    const auto own_joint = static_cast<std::uint16_t>(from.mNumBones);
    for (std::vector<Weight>& vertex : weights) {
        if (vertex.empty()) {
            vertex.push_back({own_joint, 1});
            mesh.joints.resize(own_joint + 1, {Mat4(), node});
        }
    }
    mesh.influences = pack_weights(std::move(weights));
}

void note_omissions(const aiMesh& from, const std::string& node, Scene& scene) {
    const auto omit = [&](std::string_view what) {
        scene.omissions.push_back(fmt::format("the {} of \"{}\" are left out", what, node));
    };
    if (from.mNumAnimMeshes > 0) {
        omit("blend shapes");
    }
    if ((from.mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0) {
        omit("lines and points");
    }
}

std::uint32_t add_mesh(const aiMesh& from, const Hierarchy& hierarchy, std::uint32_t node,
                       Scene& scene) {
    note_omissions(from, scene.nodes[node].name, scene);
    SceneMesh mesh;
    read_triangles(from, hierarchy.space(), mesh);
    if (mesh.indices.empty()) {
        return kNoIndex;
    }
    read_vertices(from, hierarchy.space(), mesh);
    if (from.HasBones()) {
        read_skin(from, hierarchy, node, mesh);
    }
    mesh.material = from.mMaterialIndex;
    scene.meshes.push_back(std::move(mesh));
    return static_cast<std::uint32_t>(scene.meshes.size() - 1);
}

}  // namespace

void read_meshes(const aiScene& imported, const Hierarchy& hierarchy, Scene& scene) {
    // glTF disregards the transform of a skinned mesh's node.
    const bool binds_at_origin = is_format(imported, "glTF");
    std::map<unsigned, std::uint32_t> added;
    for (std::uint32_t node = 0; node < hierarchy.nodes().size(); ++node) {
        const ImportedNode& owner = hierarchy.nodes()[node];
        const aiNode& holder = *owner.chain.back();
        for (const unsigned index : std::span(holder.mMeshes, holder.mNumMeshes)) {
            if (!added.contains(index)) {
                added[index] = add_mesh(*imported.mMeshes[index], hierarchy, node, scene);
            }
            if (added[index] != kNoIndex) {
                const Mat4 bind_world = binds_at_origin ? Mat4() : to_mat4(owner.world);
                scene.instances.push_back({bind_world, node, added[index]});
            }
        }
    }
}

}  // namespace kiln::formats
