#include "pipeline/kinds/scene/meshes/mesh_builder.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "pipeline/kinds/scene/meshes/blend_shapes.h"
#include "pipeline/kinds/scene/meshes/tangents.h"
#include "pipeline/kinds/scene/meshes/triangulation.h"
#include "pipeline/kinds/scene/meshes/welding.h"

namespace kiln::pipeline {
namespace {

using formats::SceneMesh;
using Indices = std::vector<std::uint32_t>;

/// Equal points get equal numbers, unless a blend shape moves them.
Indices number_points(const SceneMesh& source, const std::vector<Influences>& influences) {
    Indices own(source.points.size(), kNoIndex);
    for (const formats::SceneShape& shape : source.shapes) {
        for (const auto* shifts : {&shape.shifts, &shape.normal_shifts}) {
            for (const formats::PointShift& shift : *shifts) {
                own[shift.point] = shift.point;
            }
        }
    }
    Welder welder(source.points.size());
    welder.by([&](std::size_t it) { return source.points[it]; }).by([&](std::size_t it) {
        return own[it];
    });
    if (!influences.empty()) {
        welder.by([&](std::size_t it) { return influences[it]; });
    }
    if (!source.dual_shares.empty()) {
        welder.by([&](std::size_t it) { return source.dual_shares[it]; });
    }
    return welder.numbers();
}

/// Directions that will be packed alike need not keep vertices apart.
std::array<std::int16_t, 4> as_packed(const Vec4& direction) {
    std::array<std::int16_t, 4> packed{};
    std::ranges::transform(direction, packed.begin(), [](float it) {
        return static_cast<std::int16_t>(std::lround(it * 511));
    });
    return packed;
}

Indices weld_corners(const SceneMesh& source, const Indices& corners, const Indices& points,
                     const std::vector<Vec4>& tangents) {
    Welder welder(corners.size());
    welder.by([&](std::size_t it) { return points[source.corners[corners[it]]]; });
    welder.by([&](std::size_t it) {
        const Vec3 normal = source.normals[corners[it]];
        return as_packed({normal.x, normal.y, normal.z});
    });
    if (!tangents.empty()) {
        welder.by([&](std::size_t it) { return as_packed(tangents[it]); });
    }
    for (const std::vector<Vec2>& uvs : source.uv_sets) {
        welder.by(uvs, corners);
    }
    for (const std::vector<Color>& colors : source.color_sets) {
        welder.by(colors, corners);
    }
    return welder.numbers();
}

/// `vertices` has an item for each vertex, and is reordered with them.
void order_for_caches(const std::vector<MeshPart>& parts, Indices& indices, Indices& vertices) {
    for (const MeshPart& part : parts) {
        Submesh own({indices.data() + part.first_index, part.index_count});
        meshopt_optimizeVertexCache(own.indices.data(), own.indices.data(), part.index_count,
                                    own.vertices.size());
        std::ranges::copy(gather(own.vertices, own.indices), indices.begin() + part.first_index);
    }
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                vertices.size(), sizeof vertices[0]);
}

}  // namespace

TriangleMesh build_mesh(const SceneMesh& source, const std::vector<Influences>& influences,
                        std::size_t tangent_set) {
    const Triangulation triangles = triangulate(source);
    const std::vector<Vec4> tangents =
        source.tangents.empty() && !source.uv_sets.empty()
            ? compute_tangents(source, triangles.corners,
                               std::min(tangent_set, source.uv_sets.size() - 1))
            : gather(source.tangents, triangles.corners);
    Indices indices =
        weld_corners(source, triangles.corners, number_points(source, influences), tangents);
    Indices firsts = first_items(indices);
    order_for_caches(triangles.parts, indices, firsts);

    const Indices corners = gather(triangles.corners, firsts);
    const Indices points = gather(source.corners, corners);
    TriangleMesh mesh{.positions = gather(source.points, points),
                      .normals = gather(source.normals, corners),
                      .tangents = gather(tangents, firsts),
                      .influences = gather(influences, points),
                      .dual_shares = gather(source.dual_shares, points),
                      .indices = std::move(indices),
                      .levels = {{0, triangles.parts}},
                      .joints = source.joints};
    for (const std::vector<Vec2>& uvs : source.uv_sets) {
        mesh.uv_sets.push_back(gather(uvs, corners));
    }
    for (const std::vector<Color>& colors : source.color_sets) {
        mesh.color_sets.push_back(gather(colors, corners));
    }
    mesh.shapes = make_shapes(source, points, mesh);
    return mesh;
}

}  // namespace kiln::pipeline
