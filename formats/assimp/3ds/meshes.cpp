#include "formats/assimp/3ds/meshes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "formats/assimp/3ds/materials.h"
#include "formats/assimp/imported_meshes.h"
#include "formats/assimp/missing_normals.h"
#include "formats/assimp/phong.h"
#include "formats/assimp/words.h"

namespace kiln::formats::studio {
namespace {

using enum Tag;

Buffer as_chunk(Tag tag, Bytes content) {
    Buffer chunk;
    append_value(chunk, tag);
    append_value(chunk, static_cast<std::uint32_t>(content.size() + 6));
    append(chunk, content);
    return chunk;
}

/// Returns a file of one mesh without materials, so that Assimp keeps its faces together.
Buffer plain_file(const Chunks& mesh, Bytes faces) {
    Buffer arrays = as_chunk(kPoints, mesh[kPoints]);
    append(arrays, as_chunk(kUvs, mesh[kUvs]));
    append(arrays, as_chunk(kFaces, faces));
    Buffer object(1);
    append(object, as_chunk(kTriangles, arrays));
    return as_chunk(kMain, as_chunk(kMeshData, as_chunk(kNamedObject, object)));
}

/// The points are stored where the mesh stood in the world, and its matrix says where that was. 3D
/// Studio mirrors a mesh whose matrix does.
glm::dmat4 to_node(const Chunks& mesh, const glm::dvec3& pivot) {
    glm::dmat4 matrix(1);
    Values values(mesh[kMeshMatrix]);
    for (int column = 0; column < 4 && mesh.has(kMeshMatrix); ++column) {
        matrix[column] = {values.vector(), column == 3 ? 1 : 0};
    }
    const double volume = glm::determinant(matrix);
    return glm::scale(glm::translate(glm::dmat4(1), -pivot), {volume < 0 ? -1 : 1, 1, 1}) *
           (std::isnormal(volume) ? glm::inverse(matrix) : glm::dmat4(1));
}

/// The format splits a vertex at a UV seam, so smoothing goes by place. Faces are smooth where
/// their groups share a bit. Assimp would also smooth those that are in no group.
void smooth(SceneMesh& mesh, Bytes stored_groups) {
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> firsts;
    for (std::uint32_t& corner : mesh.corners) {
        // Adding zero makes -0 equal to 0.
        corner = firsts
                     .try_emplace(
                         std::bit_cast<std::array<std::uint32_t, 3>>(mesh.points[corner] + Vec3()),
                         corner)
                     .first->second;
    }
    Values values(stored_groups);
    std::vector<std::uint32_t> groups(mesh.face_sizes.size());
    std::ranges::generate(groups,
                          [&] { return values.remaining() >= 4 ? values.little_endian(4) : 0; });
    mesh.normals.clear();
    fill_missing_normals(
        mesh, [&](EdgeSide a, EdgeSide b) { return (groups[a.face] & groups[b.face]) != 0; });
}

std::size_t count_faces(const Chunks& mesh) {
    return mesh.has(kFaces) ? Values(mesh[kFaces]).word() : 0;
}

class MeshReader {
public:
    MeshReader(const Chunks& data, const Space& space, Scene& scene)
        : space_(space), scene_(scene) {
        for (const auto& [tag, content] : data.all()) {
            if (const Chunks material(tag == kMaterial ? content : Bytes());
                material.has(kMaterialName)) {
                materials_.emplace(lowercase(Values(material[kMaterialName]).text()), content);
            }
        }
    }

    SceneMesh read(const PlacedMesh& placed) {
        constexpr std::size_t kFaceSize = 8;
        const Chunks chunks(placed.content);
        // The numbered chunks are the editor's selection, color and mapping gizmo.
        chunks.omit_others({kPoints, kUvs, kFaces, kMeshMatrix}, {0x4111, 0x4165, 0x4170},
                           "\"" + placed.name + "\"", scene_.omissions);
        Values values(chunks[kFaces]);
        const std::size_t count = count_faces(chunks);
        SceneMesh mesh =
            import_mesh(plain_file(chunks, values.take(2 + count * kFaceSize)), "3ds", count);
        const glm::dmat4 matrix = placed.pivot ? to_node(chunks, *placed.pivot) : glm::dmat4(1);
        for (Vec3& point : mesh.points) {
            point = space_.point(matrix * glm::dvec4(point.x, point.y, point.z, 1));
        }
        const Chunks of_faces(values);
        of_faces.omit_others({kMaterialGroup, kSmoothingGroups}, {}, "\"" + placed.name + "\"",
                             scene_.omissions);
        smooth(mesh, of_faces[kSmoothingGroups]);
        read_materials(of_faces, mesh);
        return mesh;
    }

private:
    void read_materials(const Chunks& of_faces, SceneMesh& mesh) {
        mesh.materials.assign(mesh.face_sizes.size(), kNoIndex);
        for (const auto& [tag, content] : of_faces.all()) {
            Values group(content);
            const std::string name = tag == kMaterialGroup ? lowercase(group.text()) : "";
            for (std::uint32_t count = tag == kMaterialGroup ? group.word() : 0; count > 0;
                 --count) {
                if (const std::uint32_t face = group.word(); face < mesh.materials.size()) {
                    mesh.materials[face] = material_named(name);
                }
            }
        }
        for (std::uint32_t& material : mesh.materials) {
            material = material == kNoIndex ? material_named("") : material;
        }
    }

    std::uint32_t material_named(const std::string& name) {
        const auto [known, is_new] = added_.try_emplace(name, added_.size());
        if (is_new) {
            const auto found = materials_.find(name);
            scene_.materials.push_back(found != materials_.end()
                                           ? read_material(Chunks(found->second), scene_.omissions)
                                           : default_material(false));
        }
        return known->second;
    }

    const Space& space_;
    Scene& scene_;
    std::map<std::string, Bytes> materials_;
    std::map<std::string, std::uint32_t> added_;
};

/// Instances share their mesh if they have the same pivot.
std::pair<const std::byte*, std::array<std::uint64_t, 3>> key_of(const PlacedMesh& placed) {
    const glm::dvec3 pivot = placed.pivot.value_or(glm::dvec3(0));
    return {placed.content.data(),
            std::bit_cast<std::array<std::uint64_t, 3>>(std::array{pivot.x, pivot.y, pivot.z})};
}

}  // namespace

void add_meshes(const std::vector<PlacedMesh>& meshes, const Chunks& data, const Space& space,
                Scene& scene) {
    std::map<decltype(key_of({})), std::uint32_t> indices;
    std::size_t corners = 0;
    for (const PlacedMesh& placed : meshes) {
        const std::size_t faces = count_faces(Chunks(placed.content));
        corners += faces > 0 && indices.emplace(key_of(placed), kNoIndex).second ? 3 * faces : 0;
    }
    check_corner_count(corners);
    MeshReader reader(data, space, scene);
    for (const PlacedMesh& placed : meshes) {
        const auto index = indices.find(key_of(placed));
        if (index == indices.end()) {
            continue;
        }
        if (index->second == kNoIndex) {
            index->second = static_cast<std::uint32_t>(scene.meshes.size());
            scene.meshes.push_back(reader.read(placed));
        }
        scene.instances.push_back(
            {to_mat4(space.transform(placed.world)), placed.node, index->second});
    }
}

}  // namespace kiln::formats::studio
