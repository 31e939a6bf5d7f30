#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "formats/obj/obj_writer.h"
#include "kiln/pose.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"
#include "pipeline/core/usage_error.h"
#include "tools/kiln-extract/extract.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

void check(Error error) { BuiltPacks::check(error, "the pose"); }

Buffer to_buffer(std::string_view text) { return {bytes_of(text).begin(), bytes_of(text).end()}; }

/// Without --clip, the scene's only take. With it, a take of the scene or any clip's full name.
Clip find_clip(const BuiltPacks& packs, const Scene& scene, const Extraction& extraction) {
    std::vector<std::string_view> takes;
    for (std::size_t index = 0; index < scene.take_count(); ++index) {
        const Take take = scene.take(index);
        const bool is_only = extraction.clip.empty() && scene.take_count() == 1;
        if (is_only || canonical(take.name) == canonical(extraction.clip)) {
            return packs.get<Clip>(fmt::format("{}:{}", extraction.name, take.name));
        }
        takes.push_back(take.name);
    }
    if (packs.packs().find(Kind::kClip, hash_name(canonical(extraction.clip)))) {
        return packs.get<Clip>(extraction.clip);
    }
    if (takes.empty()) {
        throw UsageError(extraction.name + " has no takes");
    }
    throw UsageError(fmt::format("--clip must name a take of {}{}", extraction.name,
                                 suggest_or_list(extraction.clip, takes)));
}

std::vector<Mat4> pose_nodes(const BuiltPacks& packs, const Scene& scene,
                             const Extraction& extraction) {
    const bool animated = extraction.time || !extraction.clip.empty();
    if (!extraction.pose.empty() &&
        (animated || (extraction.pose != "saved" && extraction.pose != "bind"))) {
        throw UsageError("give --pose saved, --pose bind, or --time with perhaps --clip");
    }
    const Clip clip = animated ? find_clip(packs, scene, extraction) : Clip();
    std::vector<Transform> locals(scene.node_count());
    std::vector<Mat4> worlds(scene.node_count());
    check(sample_pose(scene, clip, static_cast<float>(extraction.time.value_or(0)), locals));
    check(world_matrices(scene, locals, worlds));
    return worlds;
}

formats::ObjMesh placed(const Mesh& mesh, const Mat4& world) {
    formats::ObjMesh result{"", {}, {mesh.indices.begin(), mesh.indices.end()}};
    for (const Vertex& vertex : mesh.vertices) {
        result.vertices.push_back({transform_point(world, vertex.position),
                                   transform_normal(world, vertex.normal), vertex.uv});
    }
    for (std::size_t at = 0; mirrors(world) && at < result.indices.size(); at += 3) {
        std::swap(result.indices[at + 1], result.indices[at + 2]);
    }
    return result;
}

formats::ObjMesh skinned(const Mesh& mesh, std::span<const Mat4> worlds) {
    std::vector<Mat4> skinning(mesh.joints.size());
    check(skinning_matrices(mesh, worlds, skinning));
    // The first joint decides the winding.
    formats::ObjMesh result = placed(mesh, skinning.front());
    check(skin_vertices(mesh, skinning, result.vertices));
    return result;
}

std::vector<std::string> node_paths(const Scene& scene) {
    std::vector<std::string> paths;
    for (std::size_t index = 0; index < scene.node_count(); ++index) {
        const Node node = scene.node(index);
        paths.push_back(
            fmt::format("{}|{}", node.parent == kNoIndex ? "" : paths[node.parent], node.name));
    }
    return paths;
}

/// Moves each joint to where it stood when a mesh was bound to it.
void move_joints_to_bind_pose(const Scene& scene, std::span<Mat4> worlds) {
    for (const Instance& instance : scene.instances()) {
        for (const Joint& joint : scene.mesh(instance.mesh).joints) {
            worlds[joint.node] = instance.bind_world * inverse(joint.inverse_bind);
        }
    }
}

}  // namespace

Buffer extract_obj(const BuiltPacks& packs, const Extraction& extraction) {
    const auto scene = packs.get<Scene>(extraction.name);
    const std::vector<Mat4> worlds = pose_nodes(packs, scene, extraction);
    std::vector<formats::ObjMesh> meshes;
    for (const Instance& instance : scene.instances()) {
        const Mesh mesh = scene.mesh(instance.mesh);
        if (!mesh.skinned()) {
            meshes.push_back(placed(mesh, worlds[instance.node]));
        } else {
            meshes.push_back(extraction.pose == "bind" ? placed(mesh, instance.bind_world)
                                                       : skinned(mesh, worlds));
        }
        meshes.back().name = scene.node(instance.node).name;
    }
    return to_buffer(formats::write_obj(meshes));
}

Buffer extract_nodes(const BuiltPacks& packs, const Extraction& extraction) {
    using Json = nlohmann::ordered_json;
    const auto scene = packs.get<Scene>(extraction.name);
    std::vector<Mat4> worlds = pose_nodes(packs, scene, extraction);
    if (extraction.pose == "bind") {
        move_joints_to_bind_pose(scene, worlds);
    }
    Json file;
    Json& nodes = file["nodes"] = Json::array();
    for (const std::string& path : node_paths(scene)) {
        nodes.push_back({{"path", path}, {"world", worlds[nodes.size()].values}});
    }
    return to_buffer(file.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace kiln::tools
