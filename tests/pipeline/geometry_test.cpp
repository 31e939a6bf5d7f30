// Seeded properties of triangulation, tangents, weights and collision trees.
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "kiln/collision.h"
#include "pipeline/kinds/scene/meshes/collision_tree.h"
#include "pipeline/kinds/scene/meshes/influences.h"
#include "pipeline/kinds/scene/meshes/tangents.h"
#include "pipeline/kinds/scene/meshes/triangulation.h"
#include "tests/support/vectors.h"

namespace kiln::testing {
namespace {

using formats::SceneMesh;
using namespace pipeline;

float draw(std::mt19937& random) { return static_cast<float>(random() % 20001) / 10000 - 1; }
Vec3 draw_point(std::mt19937& random) { return {draw(random), draw(random), draw(random)}; }

/// Each run of so many points is a face.
SceneMesh faces_of(std::vector<Vec3> points, std::uint32_t size) {
    const std::size_t count = points.size();
    SceneMesh mesh{std::move(points), std::vector(count / size, size),
                   std::vector(count / size, kNoIndex), std::vector<std::uint32_t>(count)};
    std::iota(mesh.corners.begin(), mesh.corners.end(), 0);
    return mesh;
}

/// Returns the area of the triangles, whichever way they face.
float area_of(const SceneMesh& mesh) {
    const std::vector<std::uint32_t> corners = triangulate(mesh).corners;
    EXPECT_EQ(corners.size(), 3 * (mesh.points.size() - 2));
    float area = 0;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        const Vec3 first = mesh.points[corners[at]];
        area += length(cross(mesh.points[corners[at + 1]] - first,
                             mesh.points[corners[at + 2]] - first)) /
                2;
    }
    return area;
}

TEST(Triangulation, CoversAnyStarInAnyPlaneExactly) {
    std::mt19937 random(1);
    for (std::uint32_t round = 0; round < 300; ++round) {
        const std::uint32_t size = 4 + round % 40;
        const Mat4 turn = to_matrix(
            {.rotation = normalized(Quat{draw(random), draw(random), draw(random), draw(random)})});
        const float wedge = 2 * std::numbers::pi_v<float> / static_cast<float>(size);
        std::vector<Vec3> points;
        for (std::uint32_t corner = 0; corner < size; ++corner) {
            const float angle = wedge * static_cast<float>(corner);
            points.push_back(transform_point(
                turn, Vec3{std::cos(angle), std::sin(angle), 0} * (1.1F + draw(random))));
        }
        float wanted = 0;
        for (std::uint32_t corner = 0; corner < size; ++corner) {
            wanted +=
                length(points[corner]) * length(points[(corner + 1) % size]) * std::sin(wedge) / 2;
        }
        ASSERT_NEAR(area_of(faces_of(points, size)), wanted, 1e-4) << "round " << round;
    }
}

TEST(Triangulation, LeavesAHoleOpenAndCutsADart) {
    EXPECT_FLOAT_EQ(
        area_of(faces_of(
            {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 10)),
        8);
    EXPECT_FLOAT_EQ(area_of(faces_of({{-1, 0}, {0, 1}, {1, 0}, {0, 9}}, 4)), 8);
}

TEST(Tangents, FollowUAndFlipWhereTheTextureIsMirrored) {
    SceneMesh mesh = faces_of({{0, 0}, {1, 0}, {0, 1}, {0, 0}, {0, 1}, {-1, 0}}, 3);
    mesh.normals.assign(6, {0, 0, 1});
    mesh.uv_sets = {{{0, 1}, {1, 1}, {0, 0}, {0, 1}, {0, 0}, {1, 1}}};
    const std::vector<Vec4> tangents = compute_tangents(mesh, mesh.corners, 0);
    EXPECT_EQ(tangents[0], (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(tangents[3], (Vec4{-1, 0, 0, -1}));
}

TEST(Weights, KeepTheHeaviestAndAddUpExactly) {
    std::mt19937 random(1);
    SceneMesh mesh{.points = std::vector<Vec3>(200)};
    for (std::uint32_t point = 0; point < 200; ++point) {
        for (std::uint32_t joint = 0; joint <= point % 12; ++joint) {
            mesh.weights.push_back(
                {point, joint, static_cast<float>(joint * 100 + 1 + random() % 99)});
        }
    }
    const std::vector<pipeline::Influences> kept = PointWeights(mesh).keep(8);
    for (std::size_t point = 0; point < 200; ++point) {
        EXPECT_EQ(std::accumulate(kept[point].weights.begin(), kept[point].weights.end(), 0),
                  kFullWeight);
        EXPECT_EQ(kept[point].joints[0], point % 12);
    }
}

/// Tries Möller and Trumbore's test on every triangle. The result is negative for a miss.
float nearest_hit(const std::vector<Vec3>& points, const Ray& ray) {
    float nearest = -1;
    for (std::size_t at = 0; at < points.size(); at += 3) {
        const Vec3 first = points[at + 1] - points[at];
        const Vec3 second = points[at + 2] - points[at];
        const Vec3 from = ray.origin - points[at];
        const float volume = dot(first, cross(ray.direction, second));
        const float u = dot(from, cross(ray.direction, second)) / volume;
        const float v = dot(ray.direction, cross(from, first)) / volume;
        const float t = dot(second, cross(from, first)) / volume;
        nearest =
            u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && (nearest < 0 || t < nearest) ? t : nearest;
    }
    return nearest;
}

TEST(CollisionTree, GivesTheHitThatTryingEveryTriangleGives) {
    std::mt19937 random(2);
    std::vector<Vec3> points(900);
    for (std::size_t at = 0; at < points.size(); ++at) {
        points[at] = at % 3 == 0 ? draw_point(random) : points[at - 1] + draw_point(random) * 0.3F;
    }
    const SceneMesh source = faces_of(points, 3);
    const pipeline::CollisionTree tree = build_collision_tree(std::array{&source});
    const CollisionMesh mesh{tree.points, tree.triangles, tree.tree};
    ASSERT_TRUE(mesh.is_valid());
    int hits = 0;
    for (int round = 0; round < 500; ++round) {
        const Ray ray{draw_point(random),
                      round % 5 == 0 ? Vec3{0, -1, 0} : normalized(draw_point(random))};
        const Result<Hit> hit = cast_ray(mesh, ray);
        ASSERT_NEAR(hit ? hit->t : -1, nearest_hit(points, ray), 1e-3) << "round " << round;
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 100);
}

}  // namespace
}  // namespace kiln::testing
