#include "pipeline/kinds/scene/detail_levels.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <random>

#include "pipeline/kinds/scene/welding.h"

namespace kiln::pipeline {
namespace {

/// Both are shares of the mesh's size.
constexpr float kWorstError = 0.05F;
constexpr float kJointShift = 0.1F;

/// The simplifier sees only places, and would take the rings out of a straight arm's elbow. So it
/// gets the mesh with each joint shifted in a direction of its own.
std::vector<Vec3> posed_places(const TriangleMesh& mesh) {
    const float reach = length(bounds_of(mesh.positions).size()) * kJointShift;
    std::minstd_rand random;
    const auto draw = [&] { return static_cast<float>(random() % 2001) - 1000; };
    std::vector<Vec3> shifts(mesh.joints.size());
    std::ranges::generate(
        shifts, [&] { return normalized(Vec3{draw(), draw(), draw()}) * (reach / kFullWeight); });

    std::vector<Vec3> places = mesh.positions;
    for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        const auto& [joints, weights] = mesh.influences[vertex];
        for (std::size_t at = 0; at < joints.size(); ++at) {
            places[vertex] = places[vertex] + shifts[joints[at]] * weights[at];
        }
    }
    return places;
}

/// Appends the level's indices to the mesh's.
MeshLevel halve(const MeshLevel& finer, const std::vector<Vec3>& places,
                std::vector<std::uint32_t>& indices) {
    // Materials must go on meeting at their borders.
    const unsigned options = finer.parts.size() > 1 ? meshopt_SimplifyLockBorder : 0;
    MeshLevel level;
    for (const MeshPart& part : finer.parts) {
        if (part.index_count == 0) {
            continue;
        }
        const Submesh own({indices.data() + part.first_index, part.index_count});
        const std::vector<Vec3> points = gather(places, own.vertices);
        const float scale = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(Vec3));
        std::vector<std::uint32_t> kept(part.index_count);
        float error = 0;
        kept.resize(meshopt_simplify(
            kept.data(), own.indices.data(), part.index_count, &points[0].x, points.size(),
            sizeof(Vec3), std::size_t{part.index_count} / 6 * 3, kWorstError, options, &error));
        meshopt_optimizeVertexCache(kept.data(), kept.data(), kept.size(), points.size());
        kept = gather(own.vertices, kept);
        level.error = std::max(level.error, finer.error + error * scale);
        level.parts.push_back({static_cast<std::uint32_t>(indices.size()),
                               static_cast<std::uint32_t>(kept.size()), part.material});
        indices.insert(indices.end(), kept.begin(), kept.end());
    }
    return level;
}

}  // namespace

void add_detail_levels(TriangleMesh& mesh, std::size_t count) {
    const std::vector<Vec3> places = count > 0 ? posed_places(mesh) : std::vector<Vec3>();
    while (mesh.levels.size() <= count) {
        const std::size_t start = mesh.indices.size();
        const std::size_t finer_size = start - mesh.levels.back().parts.front().first_index;
        MeshLevel level = halve(mesh.levels.back(), places, mesh.indices);
        const std::size_t size = mesh.indices.size() - start;
        if (size == 0 || size * 10 > finer_size * 9) {
            mesh.indices.resize(start);
            return;
        }
        mesh.levels.push_back(std::move(level));
    }
}

}  // namespace kiln::pipeline
