#include "formats/assimp/glb_meshes.h"

#include <map>

#include "formats/scene/packed_pose.h"

namespace kiln::formats {
namespace {

/// A mesh's vertices in the bind pose, and with each of its blend shapes in full.
struct Forms {
    Forms(const kiln::Scene& scene, const Mesh& mesh) : plain(plain_vertices(mesh)) {
        for (const layout::ShapeRecord& shape : mesh.shapes()) {
            if (!by_channel.contains(shape.channel)) {
                std::vector<float> values(scene.channel_count());
                values[shape.channel] = 1;
                by_channel[shape.channel] = shaped_vertices(mesh, values);
            }
        }
    }

    std::vector<Vertex> plain;
    std::map<std::uint32_t, std::vector<Vertex>> by_channel;
};

/// One material's triangles, with only the vertices that they use.
class PartWriter {
public:
    PartWriter(const kiln::Scene& scene, const Instance& instance, const MeshPart& part)
        : scene_(scene), instance_(instance), mesh_(scene.mesh(instance.mesh)), out_(new aiMesh) {
        out_->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
        out_->mMaterialIndex =
            std::min(part.material, static_cast<unsigned>(scene.material_count()));
        std::map<std::uint32_t, unsigned> own_indices;
        std::vector<aiFace> faces(part.index_count / 3);
        for (std::size_t face = 0; face < faces.size(); ++face) {
            std::vector<unsigned> corners;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const auto [own, is_new] = own_indices.try_emplace(
                    mesh_.index(part.first_index + face * 3 + corner), used_.size());
                used_.resize(own_indices.size(), own->first);
                corners.push_back(own->second);
            }
            hand_over(corners, faces[face].mIndices, faces[face].mNumIndices);
        }
        hand_over(faces, out_->mFaces, out_->mNumFaces);
    }

    aiMesh* write(std::span<aiNode* const> nodes, const Forms& forms) {
        out_->mName = nodes[instance_.node]->mName;
        write_vertices(forms.plain, *out_);
        for (unsigned set = 0; !mesh_.find_stream(Attribute::kUv, set).bytes.empty(); ++set) {
            out_->mNumUVComponents[set] = 2;
            out_->mTextureCoords[set] = read_stream(Attribute::kUv, set, [](const Vec4& it) {
                return aiVector3D(it[0], 1 - it[1], 0);
            });
        }
        for (unsigned set = 0; !mesh_.find_stream(Attribute::kColor, set).bytes.empty(); ++set) {
            out_->mColors[set] = read_stream(Attribute::kColor, set, [](const Vec4& it) {
                return aiColor4D(it[0], it[1], it[2], it[3]);
            });
        }
        write_bones(nodes);
        write_shapes(forms);
        return out_;
    }

private:
    template <class Convert>
    auto read_stream(Attribute attribute, unsigned set, const Convert& convert) const
        -> decltype(convert({}))* {
        const Stream stream = mesh_.find_stream(attribute, set);
        auto* values = new decltype(convert({}))[used_.size()];
        std::ranges::transform(used_, values,
                               [&](std::uint32_t it) { return convert(stream.read(it)); });
        return values;
    }

    template <class AiMesh>
    void write_vertices(const std::vector<Vertex>& vertices, AiMesh& out) const {
        std::vector<aiVector3D> positions;
        std::vector<aiVector3D> normals;
        for (const std::uint32_t vertex : used_) {
            positions.push_back(to_assimp(vertices[vertex].position));
            normals.push_back(to_assimp(normalized(vertices[vertex].normal)));
        }
        hand_over(positions, out.mVertices, out.mNumVertices);
        hand_over(normals, out.mNormals, out.mNumVertices);
    }

    void write_bones(std::span<aiNode* const> nodes) {
        std::vector<std::vector<aiVertexWeight>> weights(mesh_.joints().size());
        const Stream joint_stream = mesh_.find_stream(Attribute::kJoints);
        const Stream weight_stream = mesh_.find_stream(Attribute::kWeights);
        for (unsigned vertex = 0; vertex < used_.size(); ++vertex) {
            const Vec4 joints = joint_stream.read(used_[vertex]);
            const Vec4 amounts = weight_stream.read(used_[vertex]);
            for (std::size_t at = 0; at < amounts.size() && amounts[at] > 0; ++at) {
                weights[static_cast<std::size_t>(joints[at])].emplace_back(
                    vertex, amounts[at] / (amounts[0] + amounts[1] + amounts[2] + amounts[3]));
            }
        }
        std::vector<aiBone*> bones;
        for (const Joint& joint : mesh_.joints()) {
            auto* bone = new aiBone;
            bone->mName = joint.node == kNoIndex ? aiString(kGlbRoot) : nodes[joint.node]->mName;
            bone->mOffsetMatrix = to_assimp(joint.inverse_bind);
            hand_over(weights[bones.size()], bone->mWeights, bone->mNumWeights);
            bones.push_back(bone);
        }
        hand_over(bones, out_->mBones, out_->mNumBones);
    }

    void write_shapes(const Forms& forms) {
        std::vector<aiAnimMesh*> targets;
        for (const auto& [channel, vertices] : forms.by_channel) {
            aiAnimMesh* target = targets.emplace_back(new aiAnimMesh);
            target->mName = std::string(scene_.channel(channel).name);

            write_vertices(vertices, *target);
        }
        hand_over(targets, out_->mAnimMeshes, out_->mNumAnimMeshes);
    }

    const kiln::Scene& scene_;
    const Instance& instance_;
    Mesh mesh_;
    aiMesh* out_;
    std::vector<std::uint32_t> used_;
};

}  // namespace

aiVector3D to_assimp(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

aiMatrix4x4 to_assimp(const Mat4& matrix) {
    aiMatrix4x4 result;
    for (unsigned at = 0; at < matrix.values.size(); ++at) {
        result[at % 4][at / 4] = matrix.values[at];
    }
    return result;
}

void add_glb_meshes(const kiln::Scene& scene, std::span<aiNode* const> nodes, aiScene& out) {
    std::vector<aiMesh*> meshes;
    std::map<std::uint32_t, std::vector<unsigned>> by_node;
    for (const Instance& instance : scene.instances()) {
        const Forms forms(scene, scene.mesh(instance.mesh));
        for (const MeshPart& part : scene.mesh(instance.mesh).level(0).parts) {
            by_node[instance.node].push_back(static_cast<unsigned>(meshes.size()));
            meshes.push_back(PartWriter(scene, instance, part).write(nodes, forms));
        }
    }
    for (const auto& [node, own] : by_node) {
        hand_over(own, nodes[node]->mMeshes, nodes[node]->mNumMeshes);
    }
    hand_over(meshes, out.mMeshes, out.mNumMeshes);
}

}  // namespace kiln::formats
