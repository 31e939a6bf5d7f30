#include "pipeline/kinds/scene/clips/skin_gauge.h"

#include <algorithm>
#include <numbers>

#include "pipeline/kinds/scene/meshes/welding.h"

namespace kiln::pipeline {
namespace {

/// A bone without skin counts as having it at the first distance. A camera or a light is measured
/// at the second. Both are in meters.
constexpr float kBareBoneRadius = 0.03F;
constexpr float kViewDistance = 1;

void add_cube(Bounds& box, float radius, const Mat4& world) {
    const float scale = largest_scale(world);
    const float half = radius / std::numbers::sqrt3_v<float> / (std::isnormal(scale) ? scale : 1);
    box.add({half, half, half});
    box.add({-half, -half, -half});
}

}  // namespace

SkinGauge::SkinGauge(const formats::Scene& scene, const Skeleton& skeleton)
    : model_size_(measure_scene(scene, skeleton)),
      boxes_(skeleton.size()),
      channel_reaches_(scene.channels.size()),
      channel_overlaps_(scene.channels.size()) {
    model_size_ = std::isnormal(model_size_) ? model_size_ : 1;
    add_meshes(scene, skeleton);
    const std::vector<Mat4>& worlds = skeleton.saved_worlds();
    const auto add_view = [&](std::uint32_t node) {
        add_cube(boxes_[node], kViewDistance, worlds[node]);
    };
    std::ranges::for_each(scene.cameras, add_view, &Camera::node);
    std::ranges::for_each(scene.lights, add_view, &Light::node);
    for (std::size_t node = 0; node < boxes_.size(); ++node) {
        if (boxes_[node].empty()) {
            add_cube(boxes_[node], std::min(kBareBoneRadius, model_size_ * kBareBoneRadius),
                     worlds[node]);
        }
    }
}

void SkinGauge::add_meshes(const formats::Scene& scene, const Skeleton& skeleton) {
    std::vector<Bounds> mesh_boxes(scene.meshes.size());
    std::vector<float> mesh_scales(scene.meshes.size());
    for (const Instance& instance : scene.instances) {
        const formats::SceneMesh& mesh = scene.meshes[instance.mesh];
        Bounds& box = mesh_boxes[instance.mesh];
        const bool is_first = box.empty();
        box = is_first ? bounds_of(mesh.points) : box;
        if (mesh.joints.empty() || instance.follows_node != 0) {
            boxes_[instance.node].add(box.least);
            boxes_[instance.node].add(box.most);
        }
        float& scale = mesh_scales[instance.mesh];
        if (!mesh.shapes.empty()) {
            scale = std::max(scale, largest_scale(rest_world(scene, skeleton, instance)));
        }
        if (!is_first) {
            continue;
        }
        for (const formats::PointWeight& weight : mesh.weights) {
            if (const Joint& joint = mesh.joints[weight.joint]; joint.node != kNoIndex) {
                boxes_[joint.node].add(
                    transform_point(joint.inverse_bind, mesh.points[weight.point]));
            }
        }
    }
    for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
        if (mesh_scales[mesh] > 0) {
            add_shapes(scene.meshes[mesh], mesh_scales[mesh]);
        }
    }
}

void SkinGauge::add_shapes(const formats::SceneMesh& mesh, float scale) {
    // For each point, the sum of its shifts, each as a share of its shape's longest.
    std::vector<float> overlaps(mesh.points.size());
    for (const formats::SceneShape& shape : mesh.shapes) {
        float longest = 0;
        for (const formats::PointShift& it : shape.shifts) {
            longest = std::max(longest, length(it.shift));
        }
        for (const formats::PointShift& it : shape.shifts) {
            overlaps[it.point] += longest > 0 ? length(it.shift) / longest : 0;
        }
        float& reach = channel_reaches_[shape.channel];
        reach = std::max(reach, longest * scale / std::max(std::abs(shape.peak), 0.01F));
    }
    for (const formats::SceneShape& shape : mesh.shapes) {
        float& overlap = channel_overlaps_[shape.channel];
        for (const formats::PointShift& it : shape.shifts) {
            overlap = std::max(overlap, overlaps[it.point]);
        }
    }
}

SkinGauge SkinGauge::for_nodes(std::span<const std::uint32_t> nodes) const {
    SkinGauge part = *this;
    part.boxes_ = gather(boxes_, nodes);
    return part;
}

float SkinGauge::error(std::size_t node, const Mat4& wanted, const Mat4& got) const {
    Mat4 difference;
    std::ranges::transform(got.values, wanted.values, difference.values.begin(), std::minus());
    float worst = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 shift = transform_point(difference, boxes_[node].corner(corner));
        worst = std::max(worst, dot(shift, shift));
    }
    return std::sqrt(worst);
}

std::vector<float> SkinGauge::reaches(const Skeleton& skeleton,
                                      std::span<const Mat4> worlds) const {
    std::vector<float> reaches(boxes_.size());
    for (std::size_t node = boxes_.size(); node-- > 0;) {
        for (int corner = 0; corner < 8; ++corner) {
            reaches[node] =
                std::max(reaches[node],
                         length(transform_direction(worlds[node], boxes_[node].corner(corner))));
        }
        if (const std::uint32_t parent = skeleton.packed().node_records()[node].parent;
            parent != kNoIndex) {
            const float bone =
                length(transform_point(worlds[node], {}) - transform_point(worlds[parent], {}));
            reaches[parent] = std::max(reaches[parent], bone + reaches[node]);
        }
    }
    return reaches;
}

}  // namespace kiln::pipeline
