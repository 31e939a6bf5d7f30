#pragma once

#include <functional>
#include <span>
#include <vector>

#include "formats/scene/scene.h"

namespace kiln::formats {

/// Returns the polygon's normal, with twice its area for a length (Newell's method).
Vec3 area_vector(std::span<const Vec3> points, std::span<const std::uint32_t> corners);

/// Returns the tangent, with the side on which its bitangent lies in w.
inline Vec4 signed_tangent(Vec3 normal, Vec3 tangent, Vec3 bitangent) {
    return {tangent.x, tangent.y, tangent.z,
            dot(cross(normal, tangent), bitangent) < 0 ? -1.0F : 1.0F};
}

/// One side of an edge: a face, and the corner at which the edge starts in it.
struct EdgeSide {
    std::uint32_t face = 0;
    std::uint32_t corner = 0;
};

using EdgeTest = std::function<bool(EdgeSide, EdgeSide)>;

/// Groups the corners at each point that are joined across edges which pass the test, and returns
/// the leader of each corner's group. `corners` gives their points, face by face.
std::vector<std::uint32_t> group_corners(std::span<const std::uint32_t> face_sizes,
                                         std::span<const std::uint32_t> corners,
                                         const EdgeTest& joins);

/// Returns a normal for each corner, averaged by area and angle over the faces that it reaches
/// across soft edges. Without `is_soft`, all edges are soft.
std::vector<Vec3> compute_normals(const SceneMesh& mesh, const EdgeTest& is_soft = {});

}  // namespace kiln::formats
