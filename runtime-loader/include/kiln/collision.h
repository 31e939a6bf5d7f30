#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "kiln/bytes.h"
#include "kiln/layout/mesh.h"
#include "kiln/result.h"

namespace kiln {

class Scene;

/// The points `origin + direction * t` for `t` from 0 to `reach`.
struct Ray {
    Vec3 origin;
    Vec3 direction;
    float reach = std::numeric_limits<float>::infinity();
};

struct Hit {
    float t = 0;  ///< The distance, if the ray's direction is a unit vector.
    Vec3 normal;  ///< Of the triangle's front, whichever side was hit.
    std::uint32_t triangle = 0;
    std::uint32_t marker = kNoIndex;  ///< When cast at a scene.
};

/// Triangles in their node's space, with a tree of boxes over them.
struct CollisionMesh {
    std::span<const Vec3> points;
    std::span<const layout::Triangle> triangles;
    std::span<const layout::TreeNode> tree;

    Bounds bounds() const { return tree.empty() ? Bounds() : tree.front().bounds; }
    bool is_sound() const;
};

/// The nearest hit on either side of a triangle, or `kNotFound`. No ray slips between two
/// triangles that share an edge.
Result<Hit> cast_ray(const CollisionMesh& mesh, const Ray& ray);

/// The same in world space, at all of a scene's `kCollision` markers. `worlds` has a matrix for
/// each node.
Result<Hit> cast_ray(const Scene& scene, std::span<const Mat4> worlds, Ray ray);

}  // namespace kiln
