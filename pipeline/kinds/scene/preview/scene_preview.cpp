#include "pipeline/kinds/scene/preview/scene_preview.h"

#include <algorithm>

#include "formats/scene/packed_pose.h"

namespace kiln::pipeline {
namespace {

constexpr float kFilledShare = 0.94F;

/// The view is from 30° to the side and 20° above.
const Mat4 kView =
    to_matrix({.rotation = Quat{0.1736F, 0, 0, 0.9848F} * Quat{0, -0.2588F, 0, 0.9659F}});

/// Returns an instance's vertices in the space of the view, or none if it is hidden.
std::vector<Vertex> vertices_in_view(const Scene& scene, const Instance& instance,
                                     const formats::PackedPose& pose) {
    if (scene.node(instance.node).is_hidden) {
        return {};
    }
    std::vector<Vertex> vertices = formats::posed_mesh(scene, instance, pose).vertices;
    for (Vertex& vertex : vertices) {
        vertex.position = transform_point(kView, vertex.position);
        vertex.normal = transform_direction(kView, vertex.normal);
    }
    return vertices;
}

void draw_part(const Mesh& mesh, const MeshPart& part, const std::vector<Vertex>& vertices,
               const Surface& surface, Raster& raster) {
    std::array<std::uint32_t, 3> corners{};
    const std::function shade = [&](const CornerWeights& weights) {
        Vec3 normal;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            normal = normal + vertices[corners[corner]].normal * weights[corner];
        }
        return surface.shade({corners, weights}, normal);
    };
    for (std::size_t at = part.first_index; at + 2 < part.first_index + part.index_count; at += 3) {
        corners = {mesh.index(at), mesh.index(at + 1), mesh.index(at + 2)};
        const auto [a, b, c] = corners;
        raster.draw({vertices[a].position, vertices[b].position, vertices[c].position}, shade);
    }
}

}  // namespace

/// Each mesh is posed twice, since a level's instances may not all fit in memory at once.
formats::Image draw_scene(const Scene& scene, const TextureLookUp& find_texture,
                          std::uint32_t side) {
    const formats::PackedPose pose = formats::pose_at(scene);
    Bounds bounds;
    for (const Instance& instance : scene.instances()) {
        for (const Vertex& vertex : vertices_in_view(scene, instance, pose)) {
            bounds.add(vertex.position);
        }
    }
    const float extent = std::max(bounds.size().x, bounds.size().y);
    if (extent <= 0) {
        return {};
    }
    const auto pixels = static_cast<float>(side);
    const Vec3 middle = (bounds.least + bounds.most) * 0.5F;
    Raster raster(side);
    for (const Instance& instance : scene.instances()) {
        std::vector<Vertex> vertices = vertices_in_view(scene, instance, pose);
        for (Vertex& vertex : vertices) {
            vertex.position = (vertex.position - middle) * (pixels * kFilledShare / extent) +
                              Vec3{pixels / 2, pixels / 2, 0};
        }
        const Mesh mesh = vertices.empty() ? Mesh() : scene.mesh(instance.mesh);
        for (const MeshPart& part : mesh.level(0).parts) {
            draw_part(mesh, part, vertices, Surface(scene, mesh, part.material, find_texture),
                      raster);
        }
    }
    return raster.image();
}

}  // namespace kiln::pipeline
