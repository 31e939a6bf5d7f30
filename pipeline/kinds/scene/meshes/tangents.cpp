// Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008): a corner's tangent is the mean, by
// angle, over the triangles that it reaches without crossing a seam or a fold in the UVs.
#include "pipeline/kinds/scene/meshes/tangents.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "formats/scene/normals.h"
#include "pipeline/kinds/scene/meshes/welding.h"

namespace kiln::pipeline {
namespace {

struct TriangleFrame {
    Vec3 along_u;
    float side = 0;  ///< -1 where the texture is mirrored, and 0 where it has no area.
    float uv_area = 0;
};

Vec3 flat_against(Vec3 normal, Vec3 direction) {
    return normalized(direction - normal * dot(normal, direction));
}

Vec3 any_tangent(Vec3 normal) {
    return flat_against(normal, std::abs(normal.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
}

TriangleFrame frame_of(std::span<const Vec3, 3> positions, std::span<const Vec2, 3> uvs) {
    // These differences have V up.
    const Vec2 first{uvs[1].x - uvs[0].x, uvs[0].y - uvs[1].y};
    const Vec2 second{uvs[2].x - uvs[0].x, uvs[0].y - uvs[2].y};
    const float area = first.x * second.y - first.y * second.x;
    const float side = std::isnormal(area) ? std::copysign(1.0F, area) : 0;
    return {normalized((positions[1] - positions[0]) * second.y -
                       (positions[2] - positions[0]) * first.y) *
                side,
            side, std::abs(area)};
}

/// The two triangles of a quad are mirrored together, as the larger one in the UVs is.
void agree_on_side(TriangleFrame& first, TriangleFrame& second) {
    const float side = second.uv_area > first.uv_area ? second.side : first.side;
    first.side = first.side == 0 ? 0 : side;
    second.side = second.side == 0 ? 0 : side;
}

/// Returns a tangent for each item of `triangles`, which starts with the pairs of so many quads.
std::vector<Vec4> tangents_of_triangles(const formats::SceneMesh& mesh,
                                        std::span<const std::uint32_t> triangles,
                                        std::size_t quad_count, std::size_t uv_set) {
    const std::vector<Vec3> positions = gather(mesh.points, gather(mesh.corners, triangles));
    const std::vector<Vec3> normals = gather(mesh.normals, triangles);
    const std::vector<Vec2> uvs = gather(mesh.uv_sets[uv_set], triangles);
    std::vector<TriangleFrame> frames;
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        frames.push_back(frame_of(std::span(positions).subspan(first).first<3>(),
                                  std::span(uvs).subspan(first).first<3>()));
    }
    for (std::size_t quad = 0; quad < quad_count; ++quad) {
        agree_on_side(frames[2 * quad], frames[2 * quad + 1]);
    }

    // Adding zero makes -0 into 0.
    const std::vector<std::uint32_t> vertices =
        Welder(triangles.size())
            .by([&](std::size_t it) { return positions[it] + Vec3(); })
            .by([&](std::size_t it) { return normals[it] + Vec3(); })
            .by([&](std::size_t it) { return uvs[it]; })
            .numbers();
    const std::vector<std::uint32_t> groups =
        formats::group_corners(std::vector<std::uint32_t>(frames.size(), 3), vertices,
                               [&](formats::EdgeSide a, formats::EdgeSide b) {
                                   return frames[a.face].side * frames[b.face].side >= 0;
                               });

    std::vector<TriangleFrame> sums(triangles.size());
    for (std::size_t corner = 0; corner < triangles.size(); ++corner) {
        const auto edge = [&](std::size_t ahead) {
            return flat_against(normals[corner], positions[corner / 3 * 3 + (corner + ahead) % 3] -
                                                     positions[corner]);
        };
        const float angle = std::acos(std::clamp(dot(edge(1), edge(2)), -1.0F, 1.0F));
        TriangleFrame& sum = sums[groups[corner]];
        sum.along_u =
            sum.along_u + flat_against(normals[corner], frames[corner / 3].along_u) * angle;
        sum.side += frames[corner / 3].side;
    }
    std::vector<Vec4> tangents;
    tangents.reserve(triangles.size());
    for (std::size_t corner = 0; corner < triangles.size(); ++corner) {
        const TriangleFrame& sum = sums[groups[corner]];
        const Vec3 tangent = std::isnormal(length(sum.along_u)) ? normalized(sum.along_u)
                                                                : any_tangent(normals[corner]);
        tangents.push_back({tangent.x, tangent.y, tangent.z, sum.side < 0 ? -1.0F : 1.0F});
    }
    return tangents;
}

/// Cuts each quad along its shorter diagonal in the UVs, or if they are equal, in space.
std::vector<std::uint32_t> cut_quads(const formats::SceneMesh& mesh, std::size_t uv_set) {
    const auto diagonal_from = [&](std::uint32_t corner) {
        const Vec2 from = mesh.uv_sets[uv_set][corner];
        const Vec2 to = mesh.uv_sets[uv_set][corner + 2];
        return std::pair(
            std::hypot(to.x - from.x, to.y - from.y),
            length(mesh.points[mesh.corners[corner + 2]] - mesh.points[mesh.corners[corner]]));
    };
    std::vector<std::uint32_t> triangles;
    std::uint32_t at = 0;
    for (const std::uint32_t size : mesh.face_sizes) {
        if (size == 4 && diagonal_from(at) <= diagonal_from(at + 1)) {
            triangles.insert(triangles.end(), {at, at + 1, at + 2, at, at + 2, at + 3});
        } else if (size == 4) {
            triangles.insert(triangles.end(), {at, at + 1, at + 3, at + 1, at + 2, at + 3});
        }
        at += size;
    }
    return triangles;
}

/// A corner on a quad's diagonal has two tangents, which differ only beside a flaw in the UVs.
Vec4 mean_tangent(const Vec4& a, const Vec4& b) {
    const Vec3 sum{a[0] + b[0], a[1] + b[1], a[2] + b[2]};
    const Vec3 mean = normalized(sum);
    return a == b || !std::isnormal(length(sum)) ? b : Vec4{mean.x, mean.y, mean.z, b[3]};
}

}  // namespace

std::vector<Vec4> compute_tangents(const formats::SceneMesh& mesh,
                                   std::span<const std::uint32_t> triangles, std::size_t uv_set) {
    std::vector<std::uint32_t> cut = cut_quads(mesh, uv_set);
    const std::size_t quad_corners = cut.size();
    std::vector<bool> is_of_quad(mesh.corners.size());
    for (const std::uint32_t corner : cut) {
        is_of_quad[corner] = true;
    }
    std::ranges::copy_if(triangles, std::back_inserter(cut),
                         [&](std::uint32_t it) { return !is_of_quad[it]; });
    const std::vector<Vec4> found = tangents_of_triangles(mesh, cut, quad_corners / 6, uv_set);

    std::vector<Vec4> of_quads(quad_corners > 0 ? mesh.corners.size() : 0);
    for (std::size_t at = 0; at < quad_corners; ++at) {
        of_quads[cut[at]] = mean_tangent(of_quads[cut[at]], found[at]);
    }
    std::vector<Vec4> tangents;
    tangents.reserve(triangles.size());
    std::size_t next = quad_corners;
    for (const std::uint32_t corner : triangles) {
        tangents.push_back(is_of_quad[corner] ? of_quads[corner] : found[next++]);
    }
    return tangents;
}

}  // namespace kiln::pipeline
