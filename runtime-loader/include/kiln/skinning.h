// Deforming a mesh on the CPU, in the caller's arrays: unpack, apply the blend shapes, and skin.
// Each call answers an array that is too short with `kBufferTooSmall`, and writes nothing.
#pragma once

#include <span>

#include "kiln/scene.h"

namespace kiln {

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec3 tangent;
    float bitangent_sign = 1;
    Vec2 uv;
};

/// Fills one matrix for each of the mesh's joints, from the mesh's space to the world. A mesh
/// without joints gets one, its node's. These are also what a vertex shader takes.
[[nodiscard]] Error skinning_matrices(const Scene& scene, const Instance& instance,
                                      std::span<const Mat4> worlds, std::span<Mat4> skinning);

[[nodiscard]] Error unpack_vertices(const Mesh& mesh, std::span<Vertex> vertices);

/// How much of a shape shows while its channel has this value.
float share_of(const layout::ShapeRecord& shape, float value);

/// `channels` has a value for each of the scene's.
[[nodiscard]] Error apply_shapes(const Mesh& mesh, std::span<const float> channels,
                                 std::span<Vertex> vertices);

/// Takes unpacked vertices to world space, by linear blending, dual quaternions or a mix of them,
/// as the mesh asks. If `mirrors(skinning[0])`, its triangles are then clockwise.
[[nodiscard]] Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning,
                                  std::span<Vertex> vertices);

}  // namespace kiln
