#pragma once

#include <array>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/transform.h"

namespace kiln {

/// Stands for no node, or no material.
inline constexpr std::uint32_t kNoIndex = 0xffffffff;

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;  ///< V runs down, as the rows of a texture do.
};

/// Linear red, green, blue and alpha.
using Color = std::array<float, 4>;

/// The weights of one vertex add up to exactly this.
inline constexpr std::uint16_t kFullWeight = 0xffff;
inline constexpr std::uint32_t kMaxInfluences = 8;

struct Influence {
    std::uint16_t joint = 0;  ///< An index into the mesh's joints.
    std::uint16_t weight = 0;
};

struct Joint {
    Mat4 inverse_bind;  ///< From the mesh's space to the joint's, as they stood when bound.
    std::uint32_t node = 0;
};

/// A mesh placed at a node.
struct Instance {
    Mat4 bind_world;  ///< Where a skinned mesh stood when it was bound.
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;
};

enum class TextureSlot : std::uint32_t {
    kBaseColor = 1,
    kNormal = 2,
    kEmissive = 3,
    kSpecular = 4,
    kRoughness = 5,
    kMetallic = 6,
    kOcclusion = 7,
    kOpacity = 8,
    kHeight = 9,
};

namespace layout {

struct NodeRecord {
    NodeId id;
    Text name;
    Transform local;
    std::uint32_t parent = kNoIndex;  ///< A parent comes before its children.
    std::uint32_t reserved = 0;
};

struct MeshRecord {
    Array<Vertex> vertices;
    Array<Color> colors;          ///< None, or one a vertex.
    Array<Influence> influences;  ///< The same number for each vertex, heaviest first.
    Array<std::uint32_t> indices;
    Array<Joint> joints;
    std::uint32_t material = kNoIndex;
};

struct TextureUse {
    TextureId texture;
    Text name;
    TextureSlot slot{};
    std::uint32_t reserved = 0;
};

struct MaterialRecord {
    Text name;
    Color base_color{};
    Array<TextureUse> textures;
};

struct TakeRecord {
    ClipId clip;
    Text name;
};

struct SceneHeader {
    Array<NodeRecord> nodes;
    Array<MeshRecord> meshes;
    Array<Instance> instances;
    Array<MaterialRecord> materials;
    Array<TakeRecord> takes;
};

static_assert(sizeof(Vertex) == 32 && sizeof(Joint) == 68 && sizeof(Instance) == 72);
static_assert(sizeof(NodeRecord) == 64 && sizeof(MeshRecord) == 44 && sizeof(TextureUse) == 24);
static_assert(sizeof(MaterialRecord) == 32 && sizeof(TakeRecord) == 16);

}  // namespace layout
}  // namespace kiln
