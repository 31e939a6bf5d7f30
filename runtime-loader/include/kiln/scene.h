#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/layout/scene.h"
#include "kiln/pack.h"

namespace kiln {

struct Node {
    NodeId id;
    std::string_view name;
    Transform local;
    std::uint32_t parent = kNoIndex;
};

/// Triangles of one material, anticlockwise from the front.
struct Mesh {
    std::span<const Vertex> vertices;
    std::span<const Color> colors;
    std::span<const Influence> influences;
    std::span<const std::uint32_t> indices;
    std::span<const Joint> joints;
    std::uint32_t material = kNoIndex;

    bool skinned() const { return !joints.empty(); }

    std::size_t influences_per_vertex() const {
        return vertices.empty() ? 0 : influences.size() / vertices.size();
    }
};

struct Material {
    std::string_view name;
    Color base_color{1, 1, 1, 1};
    std::size_t texture_count = 0;
};

struct MaterialTexture {
    TextureSlot slot{};
    TextureId id;
    std::string_view name;
};

/// An animation as the scene's file names it, and the clip made from it.
struct Take {
    std::string_view name;
    ClipId clip;
};

/// Right-handed, Y up, in metres. Every index inside has been checked. An accessor that is given
/// an index out of range, `kNoIndex` too, returns an empty value.
class Scene {
public:
    static constexpr Kind kKind = Kind::kScene;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Scene> open(Bytes entry);

    std::size_t node_count() const { return nodes_.size(); }
    Node node(std::size_t index) const;
    Result<std::uint32_t> find_node(NodeId id) const;

    std::size_t mesh_count() const { return meshes_.size(); }
    Mesh mesh(std::size_t index) const;
    std::span<const Instance> instances() const { return instances_; }

    std::size_t material_count() const { return materials_.size(); }
    Material material(std::size_t index) const;
    MaterialTexture material_texture(std::size_t material, std::size_t index) const;
    Result<TextureId> find_texture(std::size_t material, TextureSlot slot) const;

    std::size_t take_count() const { return takes_.size(); }
    Take take(std::size_t index) const;

private:
    std::span<const layout::TextureUse> texture_uses(std::size_t material) const;
    bool nodes_are_sound() const;
    bool meshes_are_sound() const;
    bool materials_are_sound() const;
    bool instances_and_takes_are_sound() const;

    Bytes bytes_;
    std::span<const layout::NodeRecord> nodes_;
    std::span<const layout::MeshRecord> meshes_;
    std::span<const Instance> instances_;
    std::span<const layout::MaterialRecord> materials_;
    std::span<const layout::TakeRecord> takes_;
};

}  // namespace kiln
