#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/collision.h"
#include "kiln/layout/scene.h"
#include "kiln/material.h"
#include "kiln/mesh.h"
#include "kiln/pack.h"

namespace kiln {

/// A node of the hierarchy. A bone is a node with `is_joint` set.
struct Node {
    NodeId id;  ///< The id of its full path.
    std::string_view name;
    Transform local;
    std::uint32_t parent = kNoIndex;
    Inherit inherit = Inherit::kWhole;
    bool is_joint = false;
    bool is_hidden = false;
    std::size_t property_count = 0;
};

/// One of the attributes that the artist added to a node, or a further value of a material. A
/// boolean is 0 or 1, and a choice has both its number and its text.
struct Property {
    std::string_view name;
    std::string_view text;
    std::span<const double> numbers;
};

/// A number that clips can move: a blend shape's weight (1 is full), a camera's "field-of-view", a
/// light's "intensity", a node's "visibility", or one of the artist's own attributes.
struct Channel {
    ChannelId id;
    std::string_view name;
    std::uint32_t node = kNoIndex;
    float saved = 0;
};

/// A curve as a line through points, in its node's space.
struct Spline {
    std::uint32_t node = kNoIndex;
    bool is_closed = false;
    std::span<const Vec3> points;
};

/// An animation as the scene's file names it, and the clip made from it.
struct Take {
    std::string_view name;
    ClipId clip;
};

/// A view of a scene, which is right-handed, Y up and in meters. It and each text and array that it
/// returns point into the pack, which must outlive them. An accessor that is given an index out of
/// range, including `kNoIndex`, returns an empty value.
class Scene {
public:
    static constexpr Kind kKind = Kind::kScene;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks every array and index of an entry, as `open_entry` does after the checksum. It fails
    /// with `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Scene> open(Bytes entry);

    /// Returns the number of nodes.
    std::size_t node_count() const { return nodes_.size(); }

    /// Returns a node. Parents come before their children.
    Node node(std::size_t index) const;

    /// Returns the nodes as they are packed, for a loop over all of them.
    std::span<const layout::NodeRecord> node_records() const { return nodes_; }

    /// Returns a node's index, given its full path or its name without a namespace. It fails with
    /// `kNotFound`, or with `kAmbiguous` if several nodes have that name.
    Result<std::uint32_t> find_node(NodeId id) const;

    /// Returns each node's world matrix in the bind pose. It is empty in a scene without skins.
    std::span<const Mat4> bind_worlds() const;

    /// Returns one of a node's properties, of which `Node::property_count` has the number.
    Property property(std::size_t node, std::size_t index) const;

    /// Returns a node's property by its name in any letter case, or fails with `kNotFound`.
    Result<Property> find_property(std::size_t node, std::string_view name) const;

    /// Returns the number of channels.
    std::size_t channel_count() const { return header_.channels.count; }

    /// Returns a channel.
    Channel channel(std::size_t index) const;

    /// Returns a channel's index, or fails with `kNotFound`.
    Result<std::uint32_t> find_channel(ChannelId id) const;

    /// Returns the number of meshes.
    std::size_t mesh_count() const { return header_.meshes.count; }

    /// Returns a mesh.
    Mesh mesh(std::size_t index) const;

    /// Returns each place at which a mesh is drawn.
    std::span<const Instance> instances() const;

    /// Returns the number of materials.
    std::size_t material_count() const { return header_.materials.count; }

    /// Returns a material. An index out of range gives a plain white one.
    Material material(std::size_t index) const;

    /// Returns one of a material's textures, of which `Material::texture_count` has the number.
    MaterialTexture material_texture(std::size_t material, std::size_t index) const;

    /// Returns the texture in a material's slot, or fails with `kNotFound`.
    Result<TextureId> find_texture(std::size_t material, TextureSlot slot) const;

    /// Returns one of a material's properties, of which `Material::property_count` has the number.
    Property material_property(std::size_t material, std::size_t index) const;

    /// Returns a material's property by its name in any letter case, or fails with `kNotFound`.
    Result<Property> find_material_property(std::size_t material, std::string_view name) const;

    /// Returns the number of takes.
    std::size_t take_count() const { return header_.takes.count; }

    /// Returns a take's name and the id of its clip.
    Take take(std::size_t index) const;

    /// Returns the nodes that are collision meshes, triggers or spawn points.
    std::span<const Marker> markers() const;

    /// Returns a mesh by the index in `Marker::collision_mesh`.
    CollisionMesh collision_mesh(std::size_t index) const;

    /// Returns the cameras.
    std::span<const Camera> cameras() const;

    /// Returns the lights.
    std::span<const Light> lights() const;

    /// Returns the distance in meters at which one of `lights()` ends, or 0 if it has no end.
    float light_range(std::size_t light) const;

    /// Returns the number of splines.
    std::size_t spline_count() const { return header_.splines.count; }

    /// Returns a spline.
    Spline spline(std::size_t index) const;

private:
    Bytes bytes_;
    layout::SceneHeader header_;
    std::span<const layout::NodeRecord> nodes_;
};

}  // namespace kiln
