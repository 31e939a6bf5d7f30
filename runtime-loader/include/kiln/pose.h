// Posing, in the caller's arrays, which have an item for each node or for each channel. Each call
// answers one that is too short with `kBufferTooSmall`, and writes nothing.
#pragma once

#include <span>

#include "kiln/clip.h"
#include "kiln/scene.h"

namespace kiln {

/// A weight from 0 to 1 for each node. An empty one is 1 for all.
using Mask = std::span<const float>;

/// Fills the local transforms, or the channels' values, as the scene was saved.
[[nodiscard]] Error saved_pose(const Scene& scene, std::span<Transform> locals);
[[nodiscard]] Error saved_channels(const Scene& scene, std::span<float> values);

/// Moves the nodes that the clip has by `weight` of the way to where it has them. So clips are
/// blended, and layered, by applying one after another.
///
/// A track finds its node by its path, or else by its name. If several nodes have that name, the
/// track is passed over and the result is `kAmbiguous`.
[[nodiscard]] Error apply_clip(const Scene& scene, const Clip& clip, float time,
                               std::span<Transform> locals, float weight = 1, Mask mask = {});
[[nodiscard]] Error apply_channels(const Scene& scene, const Clip& clip, float time,
                                   std::span<float> values, float weight = 1);

/// The node that a track moves. A clip that was made for another skeleton may find few, or none.
Result<std::uint32_t> find_node(const Scene& scene, const layout::TrackRecord& track);

/// The saved pose with one clip applied.
[[nodiscard]] Error sample_pose(const Scene& scene, const Clip& clip, float time,
                                std::span<Transform> locals);

/// Moves `locals` by `weight` of the way to `other`.
[[nodiscard]] Error blend_pose(std::span<const Transform> other, float weight,
                               std::span<Transform> locals, Mask mask = {});

/// Adds to `locals` how `layer` differs from `reference`, as for breathing on top of any walk.
[[nodiscard]] Error add_pose(std::span<const Transform> layer, std::span<const Transform> reference,
                             float weight, std::span<Transform> locals, Mask mask = {});

/// Gives a node and all below it this weight, and leaves the others alone.
[[nodiscard]] Error mask_branch(const Scene& scene, std::uint32_t node, float weight,
                                std::span<float> mask);

[[nodiscard]] Error world_matrices(const Scene& scene, std::span<const Transform> locals,
                                   std::span<Mat4> worlds);

}  // namespace kiln
