#include "pipeline/kinds/scene/scene_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "formats/bytes/format_error.h"

namespace kiln::pipeline {
namespace {

using formats::FormatError;

constexpr std::size_t kMostJoints = 0x10000;

template <class Floats>
bool all_valid(const Floats& floats) {
    const auto numbers = std::bit_cast<std::array<float, sizeof floats / sizeof(float)>>(floats);
    return std::ranges::all_of(numbers, [](float it) { return is_valid_value(it); });
}

template <class Value>
void replace_invalid(std::vector<Value>& values, const Value& plain) {
    std::ranges::replace_if(values, [](const Value& it) { return !all_valid(it); }, plain);
}

void fix_corners(formats::SceneMesh& mesh) {
    replace_invalid(mesh.normals, {});
    std::ranges::replace(mesh.normals, Vec3(), Vec3{0, 1, 0});
    if (std::ranges::any_of(mesh.tangents,
                            [](const Vec4& it) { return Vec3{it[0], it[1], it[2]} == Vec3(); })) {
        mesh.tangents.clear();
    }
    for (std::vector<Vec2>& uvs : mesh.uv_sets) {
        replace_invalid(uvs, {});
    }
    for (std::vector<Color>& colors : mesh.color_sets) {
        replace_invalid(colors, {1, 1, 1, 1});
    }
}

void check_mesh(const formats::SceneMesh& mesh, const std::string& name) {
    const auto is_valid = [](const formats::SceneShape& it) {
        return is_valid_value(it.peak) &&
               std::ranges::all_of(it.shifts, all_valid<Vec3>, &formats::PointShift::shift) &&
               std::ranges::all_of(it.normal_shifts, all_valid<Vec3>, &formats::PointShift::shift);
    };
    if (!std::ranges::all_of(mesh.points, all_valid<Vec3>) ||
        !std::ranges::all_of(mesh.shapes, is_valid)) {
        throw FormatError(
            fmt::format("the mesh \"{}\" has a vertex whose place is not a number; fix the mesh, "
                        "and export it again",
                        name));
    }
    if (!std::ranges::all_of(mesh.joints, all_valid<Mat4>, &Joint::inverse_bind) ||
        !std::ranges::all_of(mesh.weights,
                             [](const auto& it) { return is_valid_value(it.amount); })) {
        throw FormatError(fmt::format(
            "the skin of \"{}\" has a bind pose or a weight that is not a number; bind it again",
            name));
    }
    if (mesh.joints.size() > kMostJoints) {
        throw FormatError(fmt::format(
            "the mesh \"{}\" has over 65,536 bones, which is the limit; split it", name));
    }
}

void check_material(const formats::SceneMaterial& it) {
    const auto is_placed = [](const formats::SceneTexture& texture) {
        return all_valid(texture.mapping.scale) && all_valid(texture.mapping.offset) &&
               is_valid_value(texture.rotation);
    };
    const std::array numbers{it.metallic,     it.roughness,          it.alpha_cutoff,
                             it.normal_scale, it.occlusion_strength, it.emissive_strength};
    if (!all_valid(it.base_color) || !all_valid(it.emissive) || !all_valid(numbers) ||
        !std::ranges::all_of(it.textures, is_placed)) {
        throw FormatError(fmt::format(
            "the material \"{}\" has a value that is not a number; set it, and export it again",
            it.name));
    }
}

}  // namespace

bool is_valid_value(float number) { return std::abs(number) < 1e12F; }
bool is_valid_value(const Transform& transform) { return all_valid(transform); }

void check_scene(formats::Scene& scene) {
    if (scene.nodes.empty()) {
        throw FormatError("there is nothing in the scene; export it again");
    }
    for (const formats::SceneNode& node : scene.nodes) {
        if (!is_valid_value(node.local)) {
            throw FormatError(fmt::format(
                "the transform of \"{}\" is not a number; reset it, and export it again",
                node.name));
        }
    }
    std::ranges::for_each(scene.materials, check_material);
    std::vector<bool> is_checked(scene.meshes.size());
    for (const Instance& instance : scene.instances) {
        if (!is_checked[instance.mesh]) {
            is_checked[instance.mesh] = true;
            check_mesh(scene.meshes[instance.mesh], scene.nodes[instance.node].name);
            fix_corners(scene.meshes[instance.mesh]);
        }
    }
}

}  // namespace kiln::pipeline
