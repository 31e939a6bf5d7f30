#pragma once

#include <array>
#include <vector>

#include "formats/pack/entry_builder.h"
#include "kiln/layout/scene.h"

namespace kiln::pipeline {

/// A vertex's bones, the heaviest first. The weights add up to `kFullWeight`.
struct Influences {
    std::array<std::uint16_t, kMaxInfluences> joints{};
    std::array<std::uint16_t, kMaxInfluences> weights{};
};

struct ShapeShift {
    std::uint32_t vertex = 0;
    Vec3 position;
    Vec3 normal;
};

struct MeshShape {
    layout::ShapeRecord record;  ///< Its step and its shifts are filled in when it is packed.
    std::vector<ShapeShift> shifts;
};

struct MeshLevel {
    float error = 0;
    std::vector<MeshPart> parts;
};

/// A mesh as a GPU draws it, before it is quantized.
struct TriangleMesh {
    /// Each of these has a value for each vertex. All but the positions may be empty.
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
    std::vector<std::vector<Vec2>> uv_sets;
    std::vector<std::vector<Color>> color_sets;
    std::vector<Influences> influences;
    std::vector<float> dual_shares;

    std::vector<std::uint32_t> indices;
    std::vector<MeshLevel> levels;
    std::vector<Joint> joints;
    std::vector<MeshShape> shapes;

    /// Positions stay floats if 16 bits would make coarser steps than this.
    float coarsest_step = 0;
};

layout::MeshRecord add_mesh(formats::EntryBuilder& builder, const TriangleMesh& mesh);

}  // namespace kiln::pipeline
