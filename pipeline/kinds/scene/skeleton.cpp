#include "pipeline/kinds/scene/skeleton.h"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "kiln/pose.h"
#include "pipeline/kinds/scene/entry/scene_entry.h"

namespace kiln::pipeline {
namespace {

formats::Scene part_of(const formats::Scene& scene, std::span<const std::uint32_t> nodes) {
    formats::Scene part;
    for (const std::uint32_t node : nodes) {
        std::uint32_t& parent = part.nodes.emplace_back(scene.nodes[node]).parent;
        parent = parent == kNoIndex ? kNoIndex
                                    : static_cast<std::uint32_t>(
                                          std::ranges::lower_bound(nodes, parent) - nodes.begin());
    }
    return part;
}

}  // namespace

Skeleton::Skeleton(const formats::Scene& scene, std::span<const std::uint32_t> nodes)
    : Skeleton(part_of(scene, nodes)) {}

Skeleton::Skeleton(const formats::Scene& scene)
    : bytes_(scene_entry("", {.nodes = scene.nodes, .channels = scene.channels}, {}).bytes),
      packed_(*Scene::open(bytes_)) {
    for (const formats::SceneNode& node : scene.nodes) {
        saved_locals_.push_back(node.local);
    }
    saved_worlds_ = worlds_of(saved_locals_);
}

std::vector<Mat4> Skeleton::worlds_of(std::span<const Transform> locals) const {
    std::vector<Mat4> worlds(size());
    if (world_matrices(packed_, locals, worlds) != Error::kNone) {
        throw std::logic_error("a pose lacks some of its nodes");
    }
    return worlds;
}

std::vector<Mat4> find_bind_worlds(const formats::Scene& scene, const Skeleton& skeleton) {
    std::vector<const Mat4*> places(scene.bind_places.empty() ? 0 : skeleton.size());
    for (const formats::BindPlace& place : scene.bind_places) {
        places[place.node] = places[place.node] != nullptr ? places[place.node] : &place.world;
    }
    const std::vector<Mat4>& saved = skeleton.saved_worlds();
    std::vector<Mat4> worlds;
    for (const Mat4* place : places) {
        const std::size_t node = worlds.size();
        const std::uint32_t parent = scene.nodes[node].parent;
        if (place != nullptr || parent == kNoIndex) {
            worlds.push_back(place != nullptr ? *place : saved[node]);
        } else {
            worlds.push_back(worlds[parent] * (inverse(saved[parent]) * saved[node]));
        }
    }
    return worlds;
}

float measure_scene(const formats::Scene& scene, const Skeleton& skeleton) {
    std::vector<Bounds> meshes;
    for (const formats::SceneMesh& mesh : scene.meshes) {
        meshes.push_back(bounds_of(mesh.points));
    }
    Bounds all;
    for (const Instance& instance : scene.instances) {
        for (int corner = 0; corner < 8; ++corner) {
            all.add(transform_point(rest_world(scene, skeleton, instance),
                                    meshes[instance.mesh].corner(corner)));
        }
    }
    for (std::size_t node = 0; scene.instances.empty() && node < skeleton.size(); ++node) {
        all.add(transform_point(skeleton.saved_worlds()[node], {}));
    }
    return length(all.size());
}

Mat4 rest_world(const formats::Scene& scene, const Skeleton& skeleton, const Instance& instance) {
    return scene.meshes[instance.mesh].joints.empty() ? skeleton.saved_worlds()[instance.node]
                                                      : instance.bind_world;
}

float largest_scale(const Mat4& matrix) {
    const auto stretch = [&](Vec3 axis) { return length(transform_direction(matrix, axis)); };
    return std::max({stretch({1, 0, 0}), stretch({0, 1, 0}), stretch({0, 0, 1})});
}

}  // namespace kiln::pipeline
