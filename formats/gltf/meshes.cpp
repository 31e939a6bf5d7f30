#include "formats/gltf/meshes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/gltf/nodes.h"
#include "formats/gltf/properties.h"
#include "formats/gltf/skins.h"
#include "formats/gltf/surface.h"

namespace kiln::formats::gltf {
namespace {

std::size_t count_targets(const tinygltf::Mesh& mesh) {
    std::size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        count = std::max(count, primitive.targets.size());
    }
    return count;
}

/// Returns a morph target's name. glTF does not define those, but all programs put them in the same
/// place.
std::string target_name(const tinygltf::Mesh& mesh, std::size_t target) {
    const tinygltf::Value& names = member_of(mesh.extras, "targetNames");
    const std::string name =
        target < names.ArrayLen() ? names.Get(static_cast<int>(target)).Get<std::string>() : "";
    return name.empty() ? fmt::format("shape{}", target) : name;
}

class MeshReader {
public:
    explicit MeshReader(Reading& reading)
        : reading_(reading), model_(reading.model), scene_(reading.scene) {}

    void add_instances(int node) {
        const MeshUse use = mesh_use_of(model_, node);
        add_channels(node);
        add_mesh_properties(node);
        if (use.skin >= 0 && !skins_.contains(use.skin)) {
            skins_[use.skin] = read_skin(reading_, use.skin);
        }
        if (!made_.contains(use)) {
            made_[use] = add_meshes(node);
        }
        for (const std::uint32_t place : add_mesh_places(reading_, node)) {
            for (const std::uint32_t mesh : made_[use]) {
                const bool is_skinned = !scene_.meshes[mesh].joints.empty();
                scene_.instances.push_back(
                    {is_skinned ? skins_[use.skin].bind_world : Mat4(), place, mesh});
            }
        }
    }

private:
    void add_channels(int node) {
        const tinygltf::Node& from = model_.nodes[node];
        const tinygltf::Mesh& mesh = model_.meshes[from.mesh];
        std::vector<double> weights = from.weights.empty() ? mesh.weights : from.weights;
        weights.resize(count_targets(mesh));
        for (std::size_t target = 0; target < weights.size(); ++target) {
            reading_.weight_channels[node].push_back(
                static_cast<std::uint32_t>(scene_.channels.size()));
            scene_.channels.push_back({reading_.node_indices[node], target_name(mesh, target),
                                       static_cast<float>(weights[target])});
        }
    }

    void add_mesh_properties(int node) {
        const tinygltf::Mesh& mesh = model_.meshes[model_.nodes[node].mesh];
        std::vector<SceneProperty>& properties =
            scene_.nodes[reading_.node_indices[node]].properties;
        add_properties("", mesh.extras, properties);
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            add_properties("", primitive.extras, properties);
        }
        std::erase_if(properties,
                      [](const SceneProperty& it) { return it.name.starts_with("targetNames."); });
    }

    /// Returns the scene's indices of the new meshes, of which there is one for each `VertexShape`.
    std::vector<std::uint32_t> add_meshes(int node) {
        const tinygltf::Node& owner = model_.nodes[node];
        const std::string name = scene_.nodes[reading_.node_indices[node]].name;
        std::map<VertexShape, std::uint32_t> by_shape;
        std::vector<std::uint32_t> added;
        for (const tinygltf::Primitive& from : model_.meshes[owner.mesh].primitives) {
            if (!is_surface(from)) {
                scene_.omissions.push_back(
                    fmt::format("the lines and points of \"{}\" are left out", name));
                continue;
            }
            const Primitive primitive = read_primitive(reading_, from);
            if (primitive.triangles.empty()) {
                continue;
            }
            const VertexShape shape = vertex_shape_of(primitive, owner.skin >= 0);
            if (by_shape.emplace(shape, scene_.meshes.size()).second) {
                added.push_back(by_shape[shape]);
                scene_.meshes.push_back(start_mesh(node, shape));
            }
            append_surface(reading_, from, primitive, material_of(from),
                           scene_.meshes[by_shape[shape]]);
            report_unread(from, shape, name);
        }
        for (const std::uint32_t index : added) {
            if (SceneMesh& mesh = scene_.meshes[index]; !mesh.joints.empty()) {
                bind_loose_points(mesh, {Mat4(), reading_.node_indices[node]});
            }
        }
        return added;
    }

    SceneMesh start_mesh(int node, const VertexShape& shape) {
        SceneMesh mesh;
        if (shape.weight_sets > 0) {
            mesh.joints = skins_[model_.nodes[node].skin].joints;
        }
        for (const std::uint32_t channel : reading_.weight_channels[node]) {
            mesh.shapes.push_back({.channel = channel});
        }
        return mesh;
    }

    /// glTF's default is all metal, unlike that of a part without a material.
    std::uint32_t material_of(const tinygltf::Primitive& primitive) {
        if (primitive.material >= 0) {
            item_at(model_.materials, primitive.material, "material");
            return static_cast<std::uint32_t>(primitive.material);
        }
        scene_.materials.resize(model_.materials.size() + 1, {.metallic = 1});
        return static_cast<std::uint32_t>(model_.materials.size());
    }

    void report_unread(const tinygltf::Primitive& primitive, const VertexShape& shape,
                       const std::string& name) {
        for (const auto& [attribute, accessor] : primitive.attributes) {
            if (!shape.has(attribute)) {
                reading_.omit(fmt::format("the vertex attribute {} of \"{}\"", attribute, name),
                              "make it a UV or color set, numbered from 0 to 7 without a gap");
            }
        }
        for (const std::map<std::string, int>& target : primitive.targets) {
            for (const auto& [attribute, accessor] : target) {
                // A shader makes the tangent square to the normal again.
                if (attribute != "POSITION" && attribute != "NORMAL" && attribute != "TANGENT") {
                    reading_.omit(
                        fmt::format("what the blend shapes of \"{}\" do to {}", name, attribute),
                        "change only the shape");
                }
            }
        }
    }

    Reading& reading_;
    const tinygltf::Model& model_;
    Scene& scene_;
    std::map<int, Skin> skins_;
    std::map<MeshUse, std::vector<std::uint32_t>> made_;
};

}  // namespace

MeshUse mesh_use_of(const tinygltf::Model& model, int node) {
    const tinygltf::Node& from = model.nodes[node];
    const bool has_targets = count_targets(item_at(model.meshes, from.mesh, "mesh")) > 0;
    return {from.mesh, from.skin, has_targets ? node : -1};
}

void read_meshes(Reading& reading, std::span<const int> nodes) {
    reading.weight_channels.resize(reading.model.nodes.size());
    MeshReader reader(reading);
    for (const int node : nodes) {
        if (reading.model.nodes[node].mesh >= 0) {
            reader.add_instances(node);
        }
    }
}

}  // namespace kiln::formats::gltf
