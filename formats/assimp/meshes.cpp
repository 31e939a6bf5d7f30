#include "formats/assimp/meshes.h"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/bytes/format_error.h"
#include "formats/scene/normals.h"

namespace kiln::formats {
namespace {

glm::dvec3 widen(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

template <class Convert>
auto by_corner(const SceneMesh& mesh, const Convert& convert) {
    std::vector<decltype(convert(0U))> values(mesh.corners.size());
    std::ranges::transform(mesh.corners, values.begin(), convert);
    return values;
}

void read_faces(const aiMesh& from, const Space& space, SceneMesh& mesh) {
    for (const aiVector3D& point : std::span(from.mVertices, from.mNumVertices)) {
        mesh.points.push_back(space.point(widen(point)));
    }
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
        if (face.mNumIndices >= 3) {
            mesh.face_sizes.push_back(face.mNumIndices);
            mesh.corners.insert(mesh.corners.end(), face.mIndices,
                                face.mIndices + face.mNumIndices);
        }
    }
    mesh.materials.assign(mesh.face_sizes.size(), from.mMaterialIndex);
    if (std::ranges::any_of(mesh.corners, [&](unsigned it) { return it >= from.mNumVertices; })) {
        throw_damaged("a face uses a vertex that does not exist");
    }
    if (space.mirrors()) {
        reverse_winding(mesh);
    }
}

void read_corners(const aiMesh& from, const Space& space, SceneMesh& mesh) {
    const auto normal_at = [&](unsigned it) { return space.direction(widen(from.mNormals[it])); };
    mesh.normals = from.HasNormals()
                       ? by_corner(mesh, normal_at)
                       : compute_normals(mesh, [](EdgeSide, EdgeSide) { return false; });
    if (from.HasNormals() && from.HasTangentsAndBitangents()) {
        mesh.tangents = by_corner(mesh, [&](unsigned it) {
            return signed_tangent(normal_at(it), space.direction(widen(from.mTangents[it])),
                                  space.direction(widen(from.mBitangents[it])));
        });
    }
    for (unsigned set = 0; from.HasTextureCoords(set); ++set) {
        const aiVector3D* uvs = from.mTextureCoords[set];
        mesh.uv_sets.push_back(
            by_corner(mesh, [&](unsigned it) { return Vec2{uvs[it].x, 1 - uvs[it].y}; }));
    }
    for (unsigned set = 0; from.HasVertexColors(set); ++set) {
        mesh.color_sets.push_back(by_corner(mesh, [&](unsigned it) {
            const aiColor4D& color = from.mColors[set][it];
            return Color{color.r, color.g, color.b, color.a};
        }));
    }
}

class InstanceReader {
public:
    InstanceReader(const aiScene& imported, const Hierarchy& hierarchy, Scene& scene)
        : imported_(imported), hierarchy_(hierarchy), space_(hierarchy.space()), scene_(scene) {}

    void add_instances(std::uint32_t node) {
        const ImportedNode& owner = hierarchy_.nodes()[node];
        first_channel_ = scene_.channels.size();
        for (const unsigned index : std::span(owner.node->mMeshes, owner.node->mNumMeshes)) {
            const aiMesh& from = *imported_.mMeshes[index];
            // glTF disregards the transform of a skinned mesh's node.
            const glm::dmat4 bind_world = is_gltf(imported_) ? glm::dmat4(1) : owner.world;
            // Each node has weights of its own for a mesh's blend shapes.
            if (!added_.contains(index) || from.mNumAnimMeshes > 0) {
                added_[index] = add_mesh(from, node, bind_world);
            }
            if (added_[index] != kNoIndex) {
                scene_.instances.push_back({to_mat4(bind_world), node, added_[index]});
            }
        }
    }

private:
    std::uint32_t add_mesh(const aiMesh& from, std::uint32_t node, const glm::dmat4& bind_world) {
        if ((from.mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0) {
            scene_.omissions.push_back(fmt::format("the lines and points of \"{}\" are left out",
                                                   scene_.nodes[node].name));
        }
        SceneMesh mesh;
        read_faces(from, space_, mesh);
        if (mesh.corners.empty()) {
            return kNoIndex;
        }
        read_corners(from, space_, mesh);
        read_shapes(from, node, mesh);
        if (from.HasBones()) {
            read_bones(from, bind_world, mesh);
            bind_loose_points(mesh, {Mat4(), node});
        }
        scene_.meshes.push_back(std::move(mesh));
        return static_cast<std::uint32_t>(scene_.meshes.size() - 1);
    }

    void read_bones(const aiMesh& from, const glm::dmat4& bind_world, SceneMesh& mesh) {
        for (const aiBone* bone : std::span(from.mBones, from.mNumBones)) {
            const std::uint32_t node = hierarchy_.find(bone->mName.C_Str());
            if (node == kNoIndex) {
                throw FormatError(fmt::format("the bone \"{}\" is not in the file; export it too",
                                              bone->mName.C_Str()));
            }
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                if (weight.mWeight > 0 && weight.mVertexId < mesh.points.size()) {
                    mesh.weights.push_back({weight.mVertexId,
                                            static_cast<std::uint32_t>(mesh.joints.size()),
                                            weight.mWeight});
                }
            }
            const glm::dmat4 inverse_bind = space_.transform(to_glm(bone->mOffsetMatrix));
            mesh.joints.push_back({to_mat4(inverse_bind), node});
            scene_.nodes[node].is_joint = true;
            scene_.bind_places.push_back({node, to_mat4(bind_world * glm::inverse(inverse_bind))});
        }
    }

    /// A node's meshes share their channels, which stand in the order of the shapes.
    void read_shapes(const aiMesh& from, std::uint32_t node, SceneMesh& mesh) {
        for (unsigned index = 0; index < from.mNumAnimMeshes; ++index) {
            const aiAnimMesh& target = *from.mAnimMeshes[index];
            if (first_channel_ + index == scene_.channels.size()) {
                const std::string name =
                    target.mName.length > 0 ? target.mName.C_Str() : fmt::format("shape{}", index);
                scene_.channels.push_back({node, name, target.mWeight});
            }
            SceneShape& shape = mesh.shapes.emplace_back(
                SceneShape{static_cast<std::uint32_t>(first_channel_ + index)});
            const unsigned count =
                target.HasPositions() ? std::min(target.mNumVertices, from.mNumVertices) : 0;
            for (std::uint32_t point = 0; point < count; ++point) {
                if (target.mVertices[point] != from.mVertices[point]) {
                    shape.shifts.push_back(
                        {point, space_.point(widen(target.mVertices[point])) - mesh.points[point]});
                }
            }
        }
    }

    const aiScene& imported_;
    const Hierarchy& hierarchy_;
    const Space& space_;
    Scene& scene_;
    std::map<unsigned, std::uint32_t> added_;
    std::size_t first_channel_ = 0;
};

}  // namespace

void read_meshes(const aiScene& imported, const Hierarchy& hierarchy, Scene& scene) {
    InstanceReader reader(imported, hierarchy, scene);
    for (std::uint32_t node = 0; node < hierarchy.nodes().size(); ++node) {
        reader.add_instances(node);
    }
}

}  // namespace kiln::formats
