#include "formats/scene/scene.h"

#include <algorithm>

#include "formats/bytes/format_error.h"

namespace kiln::formats {

void check_node_count(std::size_t count) {
    if (count > 1'000'000) {
        throw FormatError(
            "the scene has over a million nodes, instances included, which is the limit; split it");
    }
}

void check_node_depth(std::size_t depth) {
    if (depth > 1000) {
        throw FormatError("nodes are nested more than 1,000 deep, which is the limit");
    }
}

void check_corner_count(std::size_t count) {
    if (count > 200'000'000) {
        throw FormatError(
            "the meshes have over 200 million corners, which is the limit; split the scene");
    }
}

bool moves_something(const SceneTake& take) {
    return !take.nodes.empty() || !take.channels.empty();
}

std::vector<std::string> node_paths(const Scene& scene) {
    std::vector<std::string> paths;
    for (const SceneNode& node : scene.nodes) {
        paths.push_back((node.parent == kNoIndex ? "" : paths[node.parent]) + "|" + node.name);
    }
    return paths;
}

std::string_view without_namespace(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

void reverse_winding(SceneMesh& mesh) {
    const auto reverse_faces = [&](auto& corners) {
        auto first = corners.begin();
        for (std::size_t face = 0; face < mesh.face_sizes.size() && !corners.empty(); ++face) {
            std::reverse(first + 1, first + mesh.face_sizes[face]);
            first += mesh.face_sizes[face];
        }
    };
    reverse_faces(mesh.corners);
    reverse_faces(mesh.normals);
    reverse_faces(mesh.tangents);
    std::ranges::for_each(mesh.uv_sets, reverse_faces);
    std::ranges::for_each(mesh.color_sets, reverse_faces);
}

void bind_loose_points(SceneMesh& mesh, const Joint& joint) {
    std::vector<bool> is_bound(mesh.points.size());
    for (const PointWeight& weight : mesh.weights) {
        is_bound[weight.point] = true;
    }
    const auto index = static_cast<std::uint32_t>(mesh.joints.size());
    for (const std::uint32_t point : mesh.corners) {
        if (!is_bound[point]) {
            is_bound[point] = true;
            mesh.weights.push_back({point, index, 1});
            mesh.joints.resize(index + 1, joint);
        }
    }
}

}  // namespace kiln::formats
