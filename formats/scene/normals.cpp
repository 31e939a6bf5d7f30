#include "formats/scene/normals.h"

#include <algorithm>

#include "formats/scene/disjoint_sets.h"

namespace kiln::formats {
namespace {

/// Sets of corners that share a normal.
using CornerGroups = DisjointSets<std::uint32_t>;

struct Edge {
    std::pair<std::uint32_t, std::uint32_t> points;   ///< The lower point comes first.
    std::pair<std::uint32_t, std::uint32_t> corners;  ///< They are in the same order as the points.
    EdgeSide side;
};

std::vector<Edge> sorted_edges(std::span<const std::uint32_t> face_sizes,
                               std::span<const std::uint32_t> points) {
    std::vector<Edge> edges;
    edges.reserve(points.size());
    std::uint32_t first = 0;
    for (std::uint32_t face = 0; face < face_sizes.size(); first += face_sizes[face++]) {
        for (std::uint32_t at = 0; at < face_sizes[face]; ++at) {
            std::pair corners(first + at, first + (at + 1) % face_sizes[face]);
            if (points[corners.first] > points[corners.second]) {
                std::swap(corners.first, corners.second);
            }
            edges.push_back(
                {{points[corners.first], points[corners.second]}, corners, {face, first + at}});
        }
    }
    std::ranges::stable_sort(edges, {}, &Edge::points);
    return edges;
}

}  // namespace

std::vector<std::uint32_t> group_corners(std::span<const std::uint32_t> face_sizes,
                                         std::span<const std::uint32_t> corners,
                                         const EdgeTest& joins) {
    CornerGroups groups(corners.size());
    const std::vector<Edge> edges = sorted_edges(face_sizes, corners);
    for (std::size_t at = 1; at < edges.size(); ++at) {
        const Edge& a = edges[at - 1];
        const Edge& b = edges[at];
        if (a.points == b.points && joins(a.side, b.side)) {
            groups.join(a.corners.first, b.corners.first);
            groups.join(a.corners.second, b.corners.second);
        }
    }
    std::vector<std::uint32_t> numbers(corners.size());
    for (std::uint32_t corner = 0; corner < numbers.size(); ++corner) {
        numbers[corner] = groups.find(corner);
    }
    return numbers;
}

Vec3 area_vector(std::span<const Vec3> points, std::span<const std::uint32_t> corners) {
    const Vec3 origin = points[corners[0]];
    Vec3 sum;
    for (std::size_t at = 2; at < corners.size(); ++at) {
        sum = sum + cross(points[corners[at - 1]] - origin, points[corners[at]] - origin);
    }
    return sum;
}

std::vector<Vec3> compute_normals(const SceneMesh& mesh, const EdgeTest& is_soft) {
    const std::vector<std::uint32_t> groups =
        is_soft ? group_corners(mesh.face_sizes, mesh.corners, is_soft) : mesh.corners;
    std::vector<Vec3> sums(is_soft ? mesh.corners.size() : mesh.points.size());
    std::size_t first = 0;
    for (const std::size_t size : mesh.face_sizes) {
        const std::span<const std::uint32_t> face = std::span(mesh.corners).subspan(first, size);
        const Vec3 area = area_vector(mesh.points, face);
        for (std::size_t at = 0; at < size; ++at) {
            const Vec3 here = mesh.points[face[at]];
            const float cosine = dot(normalized(mesh.points[face[(at + 1) % size]] - here),
                                     normalized(mesh.points[face[(at + size - 1) % size]] - here));
            Vec3& sum = sums[groups[first + at]];
            sum = sum + area * std::acos(std::clamp(cosine, -1.0F, 1.0F));
        }
        first += size;
    }
    std::vector<Vec3> normals;
    normals.reserve(groups.size());
    for (const std::uint32_t group : groups) {
        normals.push_back(normalized(sums[group]));
    }
    return normals;
}

}  // namespace kiln::formats
