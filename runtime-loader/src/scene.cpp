#include "kiln/scene.h"

#include <algorithm>

#include "bounds.h"

namespace kiln {
namespace {

bool skin_is_sound(const Mesh& mesh, std::size_t node_count) {
    const std::size_t per_vertex = mesh.influences_per_vertex();
    const auto names_a_joint = [&](Influence it) { return it.joint < mesh.joints.size(); };
    const auto names_a_node = [&](const Joint& joint) { return joint.node < node_count; };
    return per_vertex <= kMaxInfluences && mesh.skinned() == (per_vertex > 0) &&
           per_vertex * mesh.vertices.size() == mesh.influences.size() &&
           std::all_of(mesh.influences.begin(), mesh.influences.end(), names_a_joint) &&
           std::all_of(mesh.joints.begin(), mesh.joints.end(), names_a_node);
}

bool triangles_are_sound(const Mesh& mesh) {
    const auto names_a_vertex = [&](std::uint32_t index) { return index < mesh.vertices.size(); };
    return mesh.indices.size() % 3 == 0 &&
           (mesh.colors.empty() || mesh.colors.size() == mesh.vertices.size()) &&
           std::all_of(mesh.indices.begin(), mesh.indices.end(), names_a_vertex);
}

}  // namespace

Result<Scene> Scene::open(Bytes entry) {
    const auto header = read_header<layout::SceneHeader>(entry);
    if (!header) {
        return header.error();
    }
    Scene scene;
    scene.bytes_ = entry;
    scene.nodes_ = view(entry, header->nodes);
    scene.meshes_ = view(entry, header->meshes);
    scene.instances_ = view(entry, header->instances);
    scene.materials_ = view(entry, header->materials);
    scene.takes_ = view(entry, header->takes);

    const bool in_bounds = all_fit(entry, header->nodes, header->meshes, header->instances,
                                   header->materials, header->takes);
    const bool sound = in_bounds && scene.nodes_are_sound() && scene.meshes_are_sound() &&
                       scene.materials_are_sound() && scene.instances_and_takes_are_sound();
    return sound ? Result(scene) : Error::kDamaged;
}

bool Scene::nodes_are_sound() const {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const layout::NodeRecord& record = nodes_[index];
        const bool follows_parent = record.parent == kNoIndex || record.parent < index;
        if (!follows_parent || !all_fit(bytes_, record.name)) {
            return false;
        }
    }
    return true;
}

bool Scene::meshes_are_sound() const {
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        const layout::MeshRecord& record = meshes_[index];
        const bool in_bounds = all_fit(bytes_, record.vertices, record.colors, record.influences,
                                       record.indices, record.joints);
        const bool material_exists =
            record.material == kNoIndex || record.material < materials_.size();
        if (!in_bounds || !material_exists || !triangles_are_sound(mesh(index)) ||
            !skin_is_sound(mesh(index), nodes_.size())) {
            return false;
        }
    }
    return true;
}

bool Scene::materials_are_sound() const {
    bool sound = true;
    for (const layout::MaterialRecord& record : materials_) {
        sound = sound && all_fit(bytes_, record.name, record.textures);
        for (const layout::TextureUse& use : view(bytes_, record.textures)) {
            sound = sound && all_fit(bytes_, use.name);
        }
    }
    return sound;
}

bool Scene::instances_and_takes_are_sound() const {
    bool sound = true;
    for (const Instance& instance : instances_) {
        sound = sound && instance.node < nodes_.size() && instance.mesh < meshes_.size();
    }
    for (const layout::TakeRecord& record : takes_) {
        sound = sound && all_fit(bytes_, record.name);
    }
    return sound;
}

Node Scene::node(std::size_t index) const {
    if (index >= nodes_.size()) {
        return {};
    }
    const layout::NodeRecord& record = nodes_[index];
    return {record.id, view_text(bytes_, record.name), record.local, record.parent};
}

Result<std::uint32_t> Scene::find_node(NodeId id) const {
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        if (nodes_[index].id == id) {
            return index;
        }
    }
    return Error::kNotFound;
}

Mesh Scene::mesh(std::size_t index) const {
    if (index >= meshes_.size()) {
        return {};
    }
    const layout::MeshRecord& record = meshes_[index];
    return {.vertices = view(bytes_, record.vertices),
            .colors = view(bytes_, record.colors),
            .influences = view(bytes_, record.influences),
            .indices = view(bytes_, record.indices),
            .joints = view(bytes_, record.joints),
            .material = record.material};
}

Material Scene::material(std::size_t index) const {
    if (index >= materials_.size()) {
        return {};
    }
    const layout::MaterialRecord& record = materials_[index];
    return {view_text(bytes_, record.name), record.base_color, record.textures.count};
}

std::span<const layout::TextureUse> Scene::texture_uses(std::size_t material) const {
    if (material >= materials_.size()) {
        return {};
    }
    return view(bytes_, materials_[material].textures);
}

MaterialTexture Scene::material_texture(std::size_t material, std::size_t index) const {
    const std::span<const layout::TextureUse> uses = texture_uses(material);
    if (index >= uses.size()) {
        return {};
    }
    return {uses[index].slot, uses[index].texture, view_text(bytes_, uses[index].name)};
}

Result<TextureId> Scene::find_texture(std::size_t material, TextureSlot slot) const {
    for (const layout::TextureUse& use : texture_uses(material)) {
        if (use.slot == slot) {
            return use.texture;
        }
    }
    return Error::kNotFound;
}

Take Scene::take(std::size_t index) const {
    if (index >= takes_.size()) {
        return {};
    }
    return {view_text(bytes_, takes_[index].name), takes_[index].clip};
}

}  // namespace kiln
