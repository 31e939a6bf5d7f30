#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/material.h"
#include "kiln/layout/mesh.h"

namespace kiln {

/// How a node inherits its parent's scale. Its position is scaled in any case.
enum class Inherit : std::uint8_t {
    kWhole,    ///< The parent's matrix applies to all of the node, and may shear it.
    kByAxis,   ///< The parent's scale multiplies the node's own, along the node's axes.
    kNoScale,  ///< Maya's segment scale compensation.
};

/// A mesh placed at a node.
struct Instance {
    Mat4 bind_world;  ///< Where a skinned mesh stood when it was bound.
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;

    /// Not 0 if a skinned mesh also moves with its node, as it does in Maya.
    std::uint32_t follows_node = 0;
};

enum class MarkerKind : std::uint32_t { kCollision = 1, kTrigger = 2, kSpawn = 3 };

/// A node that its name set apart for the game's logic. Its mesh is not drawn.
struct Marker {
    MarkerKind kind{};
    std::uint32_t node = 0;
    std::uint32_t collision_mesh = kNoIndex;
};

/// Directions are in the node's space.
struct Camera {
    std::uint32_t node = 0;
    std::uint32_t target = kNoIndex;  ///< A node that it looks at, whatever its own rotation.
    Vec3 forward;
    Vec3 up;
    float field_of_view = 0;  ///< Vertical, in radians. 0 for an orthographic camera,
    float height = 0;         ///< which sees so many meters.
    float aspect = 1;         ///< 0 if it takes that of the window.
    float near_distance = 0;
    float far_distance = 0;  ///< It may be infinite.
};

enum class LightKind : std::uint32_t { kPoint, kDirectional, kSpot, kArea };

struct Light {
    std::uint32_t node = 0;
    std::uint32_t target = kNoIndex;
    LightKind kind{};
    Vec3 direction;
    Vec3 color{1, 1, 1};
    float intensity = 1;
    float inner_angle = 0;  ///< The full angle of a spot's cone, in radians.
    float outer_angle = 0;
};

namespace layout {

struct NodeRecord {
    NodeId path;
    NodeId short_name;  ///< Without its namespace.
    Text name;
    Array<PropertyRecord> properties;
    Transform local;
    std::uint32_t parent = kNoIndex;  ///< A parent comes before its children.

    /// The ancestor whose scale multiplies its own. `Inherit::kWhole` does not use this.
    std::uint32_t scale_source = kNoIndex;
    Inherit inherit = Inherit::kWhole;
    std::uint8_t is_joint = 0;
    std::uint8_t is_hidden = 0;
    std::array<std::uint8_t, 5> reserved{};
};

struct ChannelRecord {
    ChannelId id;
    Text name;
    std::uint32_t node = 0;
    float saved = 0;
};

struct SplineRecord {
    std::uint32_t node = 0;
    std::uint32_t is_closed = 0;
    Array<Vec3> points;
};

struct TakeRecord {
    ClipId clip;
    Text name;
};

struct SceneHeader {
    static constexpr std::size_t kBareSize = 112;

    Array<NodeRecord> nodes;
    Array<std::uint32_t> by_path;  ///< The nodes' indices, in the order of either id.
    Array<std::uint32_t> by_short_name;
    Array<Mat4> bind_worlds;  ///< One for each node, or none in a scene without skins.
    Array<ChannelRecord> channels;
    Array<MeshRecord> meshes;
    Array<Instance> instances;
    Array<MaterialRecord> materials;
    Array<TakeRecord> takes;
    Array<CollisionRecord> collision_meshes;
    Array<Marker> markers;
    Array<Camera> cameras;
    Array<Light> lights;
    Array<SplineRecord> splines;

    Parallel<Shading> shadings;              ///< For `materials`.
    Parallel<Parallel<Sampling>> samplings;  ///< For their textures.
    Parallel<float> light_ranges;

    /// Not 0 if a stream is `kUnorm10`, which a loader without this field cannot read.
    std::uint32_t has_unorm10 = 0;
};

static_assert(sizeof(Instance) == 76 && sizeof(Camera) == 52 && sizeof(Light) == 48);
static_assert(sizeof(NodeRecord) == 88 && sizeof(ChannelRecord) == 24 && sizeof(TakeRecord) == 16);

}  // namespace layout
}  // namespace kiln
