#include "pipeline/kinds/scene/placeholder.h"

#include <array>
#include <numbers>

namespace kiln::pipeline {
namespace {

/// Adds the face in the octant that these signs pick.
void add_face(formats::SceneMesh& mesh, float x, float y, float z) {
    constexpr float kDiagonal = std::numbers::inv_sqrt3_v<float>;
    const Vec3 normal{x * kDiagonal, y * kDiagonal, z * kDiagonal};
    std::array corners{Vec3{x / 2, 0, 0}, Vec3{0, y / 2, 0}, Vec3{0, 0, z / 2}};
    if (x * y * z < 0) {
        std::swap(corners[1], corners[2]);
    }
    for (const Vec3& corner : corners) {
        mesh.corners.push_back(static_cast<std::uint32_t>(mesh.points.size()));
        mesh.points.push_back(corner);
        mesh.normals.push_back(normal);
    }
    mesh.face_sizes.push_back(3);
    mesh.materials.push_back(0);
}

}  // namespace

formats::Scene placeholder_scene() {
    formats::SceneMesh mesh;

    for (int octant = 0; octant < 8; ++octant) {
        const auto sign = [&](int bit) { return (octant & bit) != 0 ? -1.0F : 1.0F; };
        add_face(mesh, sign(1), sign(2), sign(4));
    }
    return {.nodes = {{.name = "placeholder"}},
            .meshes = {mesh},
            .instances = {Instance()},
            .materials = {{.name = "placeholder", .base_color = {1, 0, 1, 1}}}};
}

}  // namespace kiln::pipeline
