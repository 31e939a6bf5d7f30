#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/collision.h"
#include "kiln/layout/scene.h"
#include "kiln/mesh.h"
#include "kiln/pack.h"

namespace kiln {

struct Node {
    NodeId id;  ///< Of its full path.
    std::string_view name;
    Transform local;
    std::uint32_t parent = kNoIndex;
    Inherit inherit = Inherit::kWhole;
    bool is_joint = false;
    bool is_hidden = false;
    std::size_t property_count = 0;
};

/// One of the attributes that the artist added to a node. A truth value is 0 or 1, and a choice has
/// both its number and its text.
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

struct Material {
    std::string_view name;
    Color base_color{1, 1, 1, 1};
    Vec3 emissive;
    float metallic = 0;
    float roughness = 1;
    std::size_t texture_count = 0;
};

struct MaterialTexture {
    TextureSlot slot{};
    TextureId id;  ///< Of its first frame.
    std::string_view name;
    std::span<const TextureId> frames;
    UvMapping mapping;
    SpriteId animation;  ///< If it has several frames, the sprite that times them.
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
    std::span<const layout::NodeRecord> node_records() const { return nodes_; }

    /// By its full path, or by its name without a namespace. A name that several nodes have gives
    /// `kAmbiguous`.
    Result<std::uint32_t> find_node(NodeId id) const;

    /// Each node's world matrix when the skins were bound. Empty in a scene without skins.
    std::span<const Mat4> bind_worlds() const;

    Property property(std::size_t node, std::size_t index) const;

    /// The name may be in any letter case.
    Result<Property> find_property(std::size_t node, std::string_view name) const;

    std::size_t channel_count() const { return header_.channels.count; }
    Channel channel(std::size_t index) const;
    Result<std::uint32_t> find_channel(ChannelId id) const;

    std::size_t mesh_count() const { return header_.meshes.count; }
    Mesh mesh(std::size_t index) const;
    std::span<const Instance> instances() const;

    std::size_t material_count() const { return header_.materials.count; }
    Material material(std::size_t index) const;
    MaterialTexture material_texture(std::size_t material, std::size_t index) const;
    Result<TextureId> find_texture(std::size_t material, TextureSlot slot) const;

    std::size_t take_count() const { return header_.takes.count; }
    Take take(std::size_t index) const;

    std::span<const Marker> markers() const;
    CollisionMesh collision_mesh(std::size_t index) const;
    std::span<const Camera> cameras() const;
    std::span<const Light> lights() const;
    std::size_t spline_count() const { return header_.splines.count; }
    Spline spline(std::size_t index) const;

private:
    Bytes bytes_;
    layout::SceneHeader header_;
    std::span<const layout::NodeRecord> nodes_;
};

}  // namespace kiln
