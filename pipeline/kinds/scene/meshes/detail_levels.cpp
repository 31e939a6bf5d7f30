#include "pipeline/kinds/scene/meshes/detail_levels.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <optional>
#include <random>

#include "pipeline/kinds/scene/meshes/welding.h"

namespace kiln::pipeline {
namespace {

/// The error limit and the shift of a bone are fractions of the mesh's size.
constexpr float kWorstError = 0.05F;
constexpr float kJointShift = 0.1F;

/// The simplifier sees only positions, and would remove the edge loops at a straight arm's elbow.
/// So it gets the mesh with each bone shifted in a direction of its own.
std::vector<Vec3> shifted_by_bones(const TriangleMesh& mesh) {
    const float reach = length(bounds_of(mesh.positions).size()) * kJointShift;
    std::minstd_rand random;
    const auto draw = [&] { return static_cast<float>(random() % 2001) - 1000; };
    std::vector<Vec3> shifts(mesh.joints.size());
    std::ranges::generate(
        shifts, [&] { return normalized(Vec3{draw(), draw(), draw()}) * (reach / kFullWeight); });

    std::vector<Vec3> positions = mesh.positions;
    for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        const auto& [joints, weights] = mesh.influences[vertex];
        for (std::size_t at = 0; at < joints.size(); ++at) {
            positions[vertex] = positions[vertex] + shifts[joints[at]] * weights[at];
        }
    }
    return positions;
}

/// Numbers the vertices so that those which only a hard edge keeps apart get the same number.
std::vector<std::uint32_t> number_across_hard_edges(const TriangleMesh& mesh,
                                                    const std::vector<Vec3>& positions) {
    std::vector<Vec3> shifted = positions;
    float factor = 0;
    for (const MeshShape& shape : mesh.shapes) {
        factor += 1;
        for (const ShapeShift& it : shape.shifts) {
            shifted[it.vertex] = shifted[it.vertex] + it.position * factor;
        }
    }
    Welder welder(positions.size());
    welder.by([&](std::size_t it) { return positions[it]; });
    welder.by([&](std::size_t it) { return shifted[it]; });
    welder.by([&](std::size_t it) { return mesh.tangents.empty() ? 0 : mesh.tangents[it][3]; });
    for (const std::vector<Vec2>& uvs : mesh.uv_sets) {
        welder.by([&](std::size_t it) { return uvs[it]; });
    }
    for (const std::vector<Color>& colors : mesh.color_sets) {
        welder.by([&](std::size_t it) { return colors[it]; });
    }
    return welder.numbers();
}

/// The simplifier moves no vertex at which three hard edges meet. So it can be given the mesh
/// without them, and each corner then gets back the vertex whose normal suits its new triangle.
class HardEdges {
public:
    HardEdges(const TriangleMesh& mesh, const std::vector<Vec3>& positions)
        : mesh_(mesh),
          numbers_(number_across_hard_edges(mesh, positions)),
          firsts_(first_items(numbers_)),
          twins_(numbers_, firsts_.size()) {}

    void remove_from(std::span<std::uint32_t> indices) const {
        for (std::uint32_t& index : indices) {
            index = firsts_[numbers_[index]];
        }
    }

    void restore_in(std::span<std::uint32_t> indices) const {
        for (; !indices.empty(); indices = indices.subspan(3)) {
            const Vec3 start = mesh_.positions[indices[0]];
            const Vec3 facing =
                cross(mesh_.positions[indices[1]] - start, mesh_.positions[indices[2]] - start);
            for (std::uint32_t& index : indices.first(3)) {
                index = std::ranges::max(twins_.of(numbers_[index]), {}, [&](std::uint32_t it) {
                    return dot(mesh_.normals[it], facing);
                });
            }
        }
    }

private:
    const TriangleMesh& mesh_;
    std::vector<std::uint32_t> numbers_;
    std::vector<std::uint32_t> firsts_;
    ItemsByNumber twins_;
};

/// Makes a level of half the triangles, and appends its indices. With `hard_edges`, it also
/// collapses those.
MeshLevel halve(const MeshLevel& finer, const std::vector<Vec3>& positions,
                const HardEdges* hard_edges, std::vector<std::uint32_t>& indices) {
    // Locked borders keep gaps from opening between materials.
    const unsigned options = finer.parts.size() > 1 ? meshopt_SimplifyLockBorder : 0;
    MeshLevel level;
    for (const MeshPart& part : finer.parts) {
        if (part.index_count == 0) {
            continue;
        }
        const auto first = indices.begin() + part.first_index;
        std::vector<std::uint32_t> given(first, first + part.index_count);
        if (hard_edges != nullptr) {
            hard_edges->remove_from(given);
        }
        const Submesh own(given);
        const std::vector<Vec3> points = gather(positions, own.vertices);
        const float scale = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(Vec3));
        std::vector<std::uint32_t> kept(part.index_count);
        float error = 0;
        kept.resize(meshopt_simplify(
            kept.data(), own.indices.data(), part.index_count, &points[0].x, points.size(),
            sizeof(Vec3), std::size_t{part.index_count} / 6 * 3, kWorstError, options, &error));
        meshopt_optimizeVertexCache(kept.data(), kept.data(), kept.size(), points.size());
        kept = gather(own.vertices, kept);
        if (hard_edges != nullptr) {
            hard_edges->restore_in(kept);
        }
        level.error = std::max(level.error, finer.error + error * scale);
        level.parts.push_back({static_cast<std::uint32_t>(indices.size()),
                               static_cast<std::uint32_t>(kept.size()), part.material});
        indices.insert(indices.end(), kept.begin(), kept.end());
    }
    return level;
}

float area_of(const MeshLevel& level, std::span<const std::uint32_t> indices,
              const std::vector<Vec3>& positions) {
    double twice = 0;
    for (const MeshPart& part : level.parts) {
        for (std::size_t at = part.first_index; at < part.first_index + part.index_count; at += 3) {
            const Vec3 start = positions[indices[at]];
            twice += length(
                cross(positions[indices[at + 1]] - start, positions[indices[at + 2]] - start));
        }
    }
    return static_cast<float>(twice / 2);
}

/// Replaces the level at the end of the indices by one that collapses hard edges too, if that is
/// smaller. The simplifier sees no error in folding a thin wall into its edge, so the area must
/// stay.
void try_without_hard_edges(const HardEdges& hard_edges, const std::vector<Vec3>& positions,
                            TriangleMesh& mesh, MeshLevel& level) {
    constexpr float kLeastShareOfArea = 0.85F;
    const std::size_t start = level.parts.front().first_index;
    std::vector<std::uint32_t> indices = mesh.indices;
    indices.resize(start);
    MeshLevel other = halve(mesh.levels.back(), positions, &hard_edges, indices);
    if (indices.size() < mesh.indices.size() &&
        area_of(other, indices, positions) >=
            area_of(mesh.levels.front(), indices, positions) * kLeastShareOfArea) {
        mesh.indices = std::move(indices);
        level = std::move(other);
    }
}

}  // namespace

void add_detail_levels(TriangleMesh& mesh, std::size_t count) {
    const std::vector<Vec3> positions = count > 0 ? shifted_by_bones(mesh) : std::vector<Vec3>();
    std::optional<HardEdges> hard_edges;
    while (mesh.levels.size() <= count) {
        const std::size_t start = mesh.indices.size();
        const std::size_t finer_size = start - mesh.levels.back().parts.front().first_index;
        MeshLevel level = halve(mesh.levels.back(), positions, nullptr, mesh.indices);
        if ((mesh.indices.size() - start) * 4 > finer_size * 3 && !mesh.normals.empty()) {
            try_without_hard_edges(hard_edges ? *hard_edges : hard_edges.emplace(mesh, positions),
                                   positions, mesh, level);
        }
        const std::size_t size = mesh.indices.size() - start;
        if (size == 0 || size * 10 > finer_size * 9) {
            mesh.indices.resize(start);
            return;
        }
        mesh.levels.push_back(std::move(level));
    }
}

}  // namespace kiln::pipeline
