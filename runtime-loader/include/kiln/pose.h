// Posing and skinning, in the caller's arrays. Each call answers an array that is too short with
// `kBufferTooSmall`, and writes nothing.
#pragma once

#include <span>

#include "kiln/clip.h"
#include "kiln/scene.h"

namespace kiln {

/// Fills one local transform a node, as the scene was saved.
[[nodiscard]] Error saved_pose(const Scene& scene, std::span<Transform> locals);

/// Fills one local transform a node. Nodes that the clip does not move stay as they were saved.
[[nodiscard]] Error sample_pose(const Scene& scene, const Clip& clip, float time,
                                std::span<Transform> locals);

/// Fills one matrix a node.
[[nodiscard]] Error world_matrices(const Scene& scene, std::span<const Transform> locals,
                                   std::span<Mat4> worlds);

/// Fills one matrix for each of the mesh's joints, from the mesh's space to the world.
[[nodiscard]] Error skinning_matrices(const Mesh& mesh, std::span<const Mat4> worlds,
                                      std::span<Mat4> skinning);

/// Linear blend skinning. Fills one vertex, in world space, for each of the mesh's.
[[nodiscard]] Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning,
                                  std::span<Vertex> skinned);

}  // namespace kiln
