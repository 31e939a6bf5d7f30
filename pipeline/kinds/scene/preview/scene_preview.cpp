#include "pipeline/kinds/scene/preview/scene_preview.h"

#include <algorithm>

#include "formats/scene/packed_pose.h"
#include "pipeline/kinds/scene/preview/raster.h"
#include "pipeline/kinds/texture/mips.h"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t kSamplesAlongAPixel = 3;
constexpr float kFilledShare = 0.94F;

/// 30° to the side, and then 20° down.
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

Paint paint_of(const Scene& scene, std::uint32_t material, const TextureLookUp& find_texture) {
    Paint paint{scene.material(material).base_color};
    for (std::size_t index = 0; index < scene.material(material).texture_count; ++index) {
        if (const MaterialTexture use = scene.material_texture(material, index);
            use.slot == TextureSlot::kBaseColor) {
            paint.texture = find_texture(use.name);
            paint.mapping = use.mapping;
        }
    }
    return paint;
}

void draw_part(const Mesh& mesh, const MeshPart& part, const std::vector<Vertex>& vertices,
               const Paint& paint, Raster& raster) {
    for (std::size_t at = part.first_index; at + 2 < part.first_index + part.index_count; at += 3) {
        raster.draw(
            {vertices[mesh.index(at)], vertices[mesh.index(at + 1)], vertices[mesh.index(at + 2)]},
            paint);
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
    const auto samples = static_cast<float>(side * kSamplesAlongAPixel);
    const Vec3 middle = (bounds.least + bounds.most) * 0.5F;
    Raster raster(side * kSamplesAlongAPixel);
    for (const Instance& instance : scene.instances()) {
        std::vector<Vertex> vertices = vertices_in_view(scene, instance, pose);
        for (Vertex& vertex : vertices) {
            vertex.position = (vertex.position - middle) * (samples * kFilledShare / extent) +
                              Vec3{samples / 2, samples / 2, 0};
        }
        const Mesh mesh = vertices.empty() ? Mesh() : scene.mesh(instance.mesh);
        for (const MeshPart& part : mesh.level(0).parts) {
            draw_part(mesh, part, vertices, paint_of(scene, part.material, find_texture), raster);
        }
    }
    return shrink_to_fit(raster.image(), side, {});
}

}  // namespace kiln::pipeline
