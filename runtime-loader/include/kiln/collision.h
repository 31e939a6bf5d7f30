#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "kiln/bytes.h"
#include "kiln/layout/mesh.h"
#include "kiln/result.h"

namespace kiln {

class Scene;

/// A ray covers the points `origin + direction * t`, for `t` from 0 to `reach`.
struct Ray {
    Vec3 origin;
    Vec3 direction;
    float reach = std::numeric_limits<float>::infinity();
};

/// Where a ray meets a triangle.
struct Hit {
    float t = 0;  ///< The distance, if the ray's direction is a unit vector.
    Vec3 normal;  ///< The normal of the triangle's front, whichever side was hit.
    std::uint32_t triangle = 0;
    std::uint32_t marker = kNoIndex;  ///< The marker that was hit, for a ray cast at a scene.
};

/// Triangles in their node's space, with a bounding volume hierarchy. The arrays are not owned.
struct CollisionMesh {
    std::span<const Vec3> points;
    std::span<const layout::Triangle> triangles;
    std::span<const layout::TreeNode> tree;

    /// Returns the box around all the triangles, which is empty if there are none.
    Bounds bounds() const { return tree.empty() ? Bounds() : tree.front().bounds; }

    /// Returns whether all indices are in range and the tree is well formed. A mesh that comes from
    /// a `Scene` is always valid.
    bool is_valid() const;
};

/// Returns the nearest hit on either side of a triangle of a valid mesh, or fails with `kNotFound`.
/// No ray slips between two triangles that share an edge.
Result<Hit> cast_ray(const CollisionMesh& mesh, const Ray& ray);

/// Casts a ray in world space at all of a scene's `kCollision` markers. It fails with `kNotFound`
/// for a miss, and with `kBufferTooSmall` unless `worlds` has a matrix for each node.
Result<Hit> cast_ray(const Scene& scene, std::span<const Mat4> worlds, Ray ray);

}  // namespace kiln
