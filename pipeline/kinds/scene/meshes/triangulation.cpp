#include "pipeline/kinds/scene/meshes/triangulation.h"

#include <algorithm>
#include <map>

#include "formats/bytes/format_error.h"
#include "formats/scene/normals.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostConcaveCorners = 10'000;

/// Returns twice the triangle's area, which is negative if it runs clockwise.
double signed_area(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// Projects a face along the axis that is nearest to its normal, so that it runs counterclockwise.
std::vector<Vec2> flatten(std::span<const Vec3> points, std::span<const std::uint32_t> face) {
    const Vec3 normal = formats::area_vector(points, face);
    const float most = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
    const auto seen = [&](Vec3 it) {
        if (most == std::abs(normal.x)) {
            return Vec2{normal.x < 0 ? -it.y : it.y, it.z};
        }
        return most == std::abs(normal.y) ? Vec2{normal.y < 0 ? -it.z : it.z, it.x}
                                          : Vec2{normal.z < 0 ? -it.x : it.x, it.y};
    };
    std::vector<Vec2> flat;
    flat.reserve(face.size());
    for (const std::uint32_t point : face) {
        flat.push_back(seen(points[point]));
    }
    return flat;
}

/// Meisters, "Polygons Have Ears" (1975). Only a corner that is not convex can lie in an ear.
class EarClipper {
public:
    explicit EarClipper(std::vector<Vec2> points) : points_(std::move(points)) {
        const auto count = static_cast<std::uint32_t>(points_.size());
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            links_.push_back({(corner + count - 1) % count, (corner + 1) % count});
            if (!is_convex(corner)) {
                reflex_corners_.push_back(corner);
            }
        }
        if (!reflex_corners_.empty() && count > kMostConcaveCorners) {
            throw formats::FormatError(
                "a concave face has over 10,000 corners, which is the limit; triangulate it");
        }
        std::ranges::stable_sort(reflex_corners_, {},
                                 [&](std::uint32_t it) { return points_[it].x; });
    }

    /// Appends the face's triangles, with `first` added to each corner's number.
    void clip(std::uint32_t first, std::vector<std::uint32_t>& triangles) {
        std::uint32_t corner = 1;
        for (std::size_t left = points_.size(); left >= 3; --left) {
            // A face that crosses itself runs out of ears, and is then cut anywhere.
            for (std::size_t tries = 0; has_ears_ && left > 3 && !is_ear(corner); ++tries) {
                corner = links_[corner].next;
                has_ears_ = tries < left;
            }
            const auto [previous, next, is_cut] = links_[corner];
            triangles.insert(triangles.end(), {first + previous, first + corner, first + next});
            links_[previous].next = next;
            links_[next].previous = previous;
            links_[corner].is_cut = true;
            corner = links_[next].next;  // Skipping one avoids a fan of slivers.
        }
    }

private:
    struct Link {
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        bool is_cut = false;
    };

    bool is_convex(std::uint32_t corner) const {
        return signed_area(points_[links_[corner].previous], points_[corner],
                           points_[links_[corner].next]) > 0;
    }

    bool is_ear(std::uint32_t corner) const {
        const Vec2 a = points_[links_[corner].previous];
        const Vec2 b = points_[corner];
        const Vec2 c = points_[links_[corner].next];
        if (!is_convex(corner)) {
            return a == b || b == c || a == c;
        }
        const auto x_of = [&](std::uint32_t it) { return points_[it].x; };
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        const auto is_inside = [&](std::uint32_t reflex) {
            // A hole is joined to the outline by a pair of edges, whose points are there twice.
            const Vec2 it = points_[reflex];
            return !links_[reflex].is_cut && it != a && it != b && it != c &&
                   signed_area(a, b, it) >= 0 && signed_area(b, c, it) >= 0 &&
                   signed_area(c, a, it) >= 0;
        };
        return std::none_of(std::ranges::lower_bound(reflex_corners_, left, {}, x_of),
                            std::ranges::upper_bound(reflex_corners_, right, {}, x_of), is_inside);
    }

    std::vector<Vec2> points_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> reflex_corners_;  ///< From left to right.
    bool has_ears_ = true;
};

/// Returns the corner at which a quad's diagonal starts. It is the shorter of those that stay
/// inside the quad.
std::uint32_t quad_cut(std::span<const Vec3> points, std::span<const std::uint32_t> face) {
    const Vec3 normal = formats::area_vector(points, face);
    const auto at = [&](std::uint32_t corner) { return points[face[corner % 4]]; };
    const auto diagonal = [&](std::uint32_t from) { return at(from + 2) - at(from); };
    const auto stays_inside = [&](std::uint32_t from) {
        return dot(cross(at(from + 1) - at(from), diagonal(from)), normal) > 0 &&
               dot(cross(diagonal(from), at(from + 3) - at(from)), normal) > 0;
    };
    constexpr float kRounding = 0.9999F;
    const std::uint32_t shorter = length(diagonal(1)) < length(diagonal(0)) * kRounding ? 1 : 0;
    return stays_inside(shorter) || !stays_inside(1 - shorter) ? shorter : 1 - shorter;
}

}  // namespace

Triangulation triangulate(const formats::SceneMesh& mesh) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> by_material;
    std::uint32_t first = 0;
    for (std::size_t index = 0; index < mesh.face_sizes.size(); first += mesh.face_sizes[index++]) {
        std::vector<std::uint32_t>& triangles = by_material[mesh.materials[index]];
        const auto face = std::span(mesh.corners).subspan(first, mesh.face_sizes[index]);
        if (face.size() == 3) {
            triangles.insert(triangles.end(), {first, first + 1, first + 2});
        } else if (face.size() == 4) {
            const std::uint32_t cut = quad_cut(mesh.points, face);
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
                triangles.push_back(first + (cut + corner) % 4);
            }
        } else {
            EarClipper(flatten(mesh.points, face)).clip(first, triangles);
        }
    }
    Triangulation result;
    for (const auto& [material, triangles] : by_material) {
        result.parts.push_back({static_cast<std::uint32_t>(result.corners.size()),
                                static_cast<std::uint32_t>(triangles.size()), material});
        result.corners.insert(result.corners.end(), triangles.begin(), triangles.end());
    }
    return result;
}

}  // namespace kiln::pipeline
