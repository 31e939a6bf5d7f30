// Deforming a mesh on the CPU: unpack it, apply the blend shapes, and skin it. The caller owns
// every array. If one is too short, the call fails with `kBufferTooSmall` and writes nothing.
#pragma once

#include <span>

#include "kiln/scene.h"

namespace kiln {

/// A decoded vertex, with its first UV set.
struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec3 tangent;
    float bitangent_sign = 1;
    Vec2 uv;
};

/// Fills `skinning` with a matrix for each of the mesh's bones, from the mesh's space to the world.
/// A mesh without bones gets one, its node's. A vertex shader takes the same matrices.
[[nodiscard]] Error skinning_matrices(const Scene& scene, const Instance& instance,
                                      std::span<const Mat4> worlds, std::span<Mat4> skinning);

/// Decodes each of the mesh's vertices, in the bind pose. An attribute that it lacks is zero.
[[nodiscard]] Error unpack_vertices(const Mesh& mesh, std::span<Vertex> vertices);

/// Returns the weight of a blend shape while its channel has this value.
float share_of(const layout::ShapeRecord& shape, float value);

/// Adds the mesh's blend shapes to unpacked vertices. `channels` has a value for each of the
/// scene's channels.
[[nodiscard]] Error apply_shapes(const Mesh& mesh, std::span<const float> channels,
                                 std::span<Vertex> vertices);

/// Moves unpacked vertices to world space, by linear blending, dual quaternions or a mix of them,
/// as the mesh asks. If `mirrors(skinning[0])`, the triangles are then clockwise.
[[nodiscard]] Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning,
                                  std::span<Vertex> vertices);

/// What skinning does to normals and tangents.
enum class Normals : std::uint8_t {
    /// They come out at length 1, and are right under non-uniform scale and mirroring too.
    kExact,

    /// They are only multiplied by the blended matrix, as most vertex shaders do it, and the game
    /// normalizes them. `bitangent_sign` is copied. This suits bones with a uniform, positive
    /// scale.
    kFast,
};

/// Skins from one array into another, so that a mesh without blend shapes is unpacked only once.
/// The two are the same array, or do not overlap.
[[nodiscard]] Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning,
                                  std::span<const Vertex> unpacked, std::span<Vertex> skinned,
                                  Normals normals = Normals::kExact);

}  // namespace kiln
