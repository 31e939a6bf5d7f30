#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/layout/array.h"
#include "kiln/transform.h"

namespace kiln {

/// Stands for no node, or no material.
inline constexpr std::uint32_t kNoIndex = 0xffffffff;

/// The weights of one vertex add up to exactly this.
inline constexpr std::uint16_t kFullWeight = 0xffff;
inline constexpr std::uint32_t kMaxInfluences = 8;

enum class Attribute : std::uint8_t {
    kPosition,
    kNormal,
    kTangent,  ///< The bitangent is w times the normal crossed with it, and points up the texture.
    kUv,       ///< V runs down, as the rows of a texture do.
    kColor,    ///< The color as the artist's program stores it.
    kJoints,   ///< Four indices into the mesh's bones. Set 1, if any, has four more.
    kWeights,  ///< The weights of those bones, the heaviest first.
    kDualShare,  ///< How much of the skinning is by dual quaternions.
};

/// Each stream that Kiln writes has a vertex format of Direct3D, Metal, OpenGL, Vulkan and WebGPU,
/// and a vertex takes a multiple of 4 bytes.
enum class ElementType : std::uint8_t {
    kFloat32,
    kUnorm16,
    kUnorm8,
    kUint16,
    kUint8,
    kSnorm10,  ///< The signed form of `kUnorm10`. Only packs of Kiln 0.1 have it.
    kUnorm10,  ///< Four components in 10, 10, 10 and 2 bits, from the lowest up.
};

using Vec4 = std::array<float, 4>;

/// A run of triangles, counterclockwise from the front.
struct MeshPart {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t material = kNoIndex;
};

/// A bone that a mesh is skinned to.
struct Joint {
    Mat4 inverse_bind;       ///< From the mesh's space to the bone's, in the bind pose.
    std::uint32_t node = 0;  ///< `kNoIndex` for the world itself.
};

namespace layout {

/// A value is `offset + scale * element`, with a normalized element taken from 0 or -1 to 1.
struct StreamRecord {
    Attribute attribute{};
    std::uint8_t set = 0;
    ElementType type{};
    std::uint8_t components = 0;
    Vec4 offset{};
    Vec4 scale{1, 1, 1, 1};
    Array<std::byte> bytes;
};

struct LevelRecord {
    float error = 0;
    Array<MeshPart> parts;
};

/// How a blend shape moves one vertex, in steps of its `position_step` and of `kNormalStep`.
struct VertexShift {
    std::uint32_t vertex = 0;
    std::array<std::int16_t, 3> position{};
    std::array<std::int16_t, 3> normal{};
};

inline constexpr float kNormalStep = 1.0F / 16383;

/// A blend shape, or one of its in-betweens. It shows in full when its channel is at `peak`, and
/// fades out towards `below` and `above`. Either equals `peak` if there is no shape on that side.
struct ShapeRecord {
    std::uint32_t channel = 0;
    float below = 0;
    float peak = 1;
    float above = 1;
    float least = 0;  ///< Its weight is 0 outside this range. Past a channel's outermost
    float most = 0;   ///< shapes, the weights are extrapolated.
    float position_step = 0;
    Array<VertexShift> shifts;
};

struct MeshRecord {
    Bounds bounds;
    std::uint32_t vertex_count = 0;
    std::uint32_t index_size = 0;  ///< 2 or 4 bytes.
    Array<StreamRecord> streams;
    Array<std::byte> indices;
    Array<LevelRecord> levels;
    Array<Joint> joints;
    Array<ShapeRecord> shapes;
};

using Triangle = std::array<std::uint32_t, 3>;

/// A branch is followed by its first child, and `first` is its second. A leaf has triangles.
struct TreeNode {
    Bounds bounds;
    std::uint32_t first = 0;
    std::uint32_t triangle_count = 0;
};

inline constexpr std::size_t kMaxTreeDepth = 64;

struct CollisionRecord {
    Array<Vec3> points;
    Array<Triangle> triangles;
    Array<TreeNode> tree;
};

static_assert(sizeof(StreamRecord) == 44 && sizeof(VertexShift) == 16 && sizeof(ShapeRecord) == 36);
static_assert(sizeof(MeshRecord) == 72 && sizeof(Joint) == 68 && sizeof(TreeNode) == 32);

}  // namespace layout
}  // namespace kiln
