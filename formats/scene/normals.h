#pragma once

#include <functional>
#include <span>
#include <vector>

#include "formats/scene/scene.h"

namespace kiln::formats {

/// Twice the polygon's area, along its normal (Newell's method).
Vec3 area_vector(std::span<const Vec3> points, std::span<const std::uint32_t> corners);

/// The tangent, and in w the side on which its bitangent lies.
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

/// For each corner, the one that leads all those at its point which it reaches across edges that
/// pass the test. `corners` gives their points, face by face.
std::vector<std::uint32_t> group_corners(std::span<const std::uint32_t> face_sizes,
                                         std::span<const std::uint32_t> corners,
                                         const EdgeTest& joins);

/// A normal for each corner, averaged by area and angle over the faces that it reaches across soft
/// edges. Without `is_soft`, over all the faces at its point.
std::vector<Vec3> compute_normals(const SceneMesh& mesh, const EdgeTest& is_soft = {});

}  // namespace kiln::formats
