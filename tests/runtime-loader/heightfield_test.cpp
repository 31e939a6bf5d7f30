// What a game asks of a terrain, against slower ways to the same answers.
#include <gmock/gmock.h>

#include <map>

#include "kiln/terrain_mesh.h"
#include "tests/runtime-loader/sample_levels.h"
#include "tests/support/every_triangle.h"
#include "tests/support/vectors.h"

namespace kiln::testing {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

struct Land {
    Land(std::uint32_t columns, std::uint32_t rows)
        : entry(sample_terrain(columns + rows, columns, rows)) {}

    formats::OwnedEntry entry;
    Terrain terrain = *Terrain::open(entry.bytes);
    Vec3 far_corner = terrain.point(terrain.columns(), terrain.rows());
};

TEST(TerrainRay, HitsWhatTestingEveryTriangleHits) {
    int hits = 0;
    for (const auto& [columns, rows] : {std::pair(1, 1), {3, 9}, {16, 16}, {37, 21}}) {
        const Land land(columns, rows);
        std::mt19937 random(1);
        const auto somewhere = [&](float margin, float highest) {
            return Vec3{between(-margin, land.far_corner.x + margin, random),
                        between(-4, highest, random),
                        between(-margin, land.far_corner.z + margin, random)};
        };
        for (int round = 0; round < 200; ++round) {
            const Vec3 origin = somewhere(5, 9);
            Ray ray{origin, normalized(somewhere(0, 0) - origin), round % 3 == 0 ? 8 : kInfinity};
            ray.direction.x = round % 5 == 0 ? 0 : ray.direction.x;
            ray.direction.y = round % 7 == 0 ? 0 : ray.direction.y;
            const Result<Hit> hit = land.terrain.cast_ray(ray);
            ASSERT_NEAR(hit ? hit->t : -1, cast_at_every_triangle(land.terrain, ray).value_or(-1),
                        1e-3)
                << columns << " columns, ray " << round;
            hits += hit ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 200);
}

TEST(TerrainRay, StraightDownMeetsTheHeightOnCornersAndEdgesToo) {
    const Land land(37, 21);
    std::mt19937 random(2);
    for (int round = 0; round < 2000; ++round) {
        const auto place = [&](float most) {
            const float any = between(0, most, random);
            return round % 2 == 0 ? any : std::round(any * 4) / 4;
        };
        const Vec3 origin{place(land.far_corner.x), 20, place(land.far_corner.z)};
        const Result<Hit> hit = land.terrain.cast_ray({origin, {0, -1, 0}});
        ASSERT_NEAR(20 - hit->t, land.terrain.height(origin.x, origin.z), 1e-4) << origin;
        ASSERT_GT(hit->normal.y, 0);
    }
}

TEST(Heightfield, KeepsItsEdgesHeightBeyondItAndIsSafeWithoutANumber) {
    const Land land(37, 21);
    const Terrain& terrain = land.terrain;
    EXPECT_FLOAT_EQ(terrain.height(-5, 1), terrain.point(0, 2).y);
    EXPECT_FLOAT_EQ(terrain.height(1e30F, kInfinity), land.far_corner.y);
    for (const float odd : {kNan, kInfinity, -kInfinity, 3e38F}) {
        EXPECT_TRUE(std::isfinite(terrain.height(odd, odd)));
        EXPECT_NEAR(length(terrain.normal(odd, 1)), 1, 1e-5);
        EXPECT_LT(terrain.chunk_at(1, odd), terrain.chunk_count());
        EXPECT_FALSE(terrain.cast_ray({{odd, 9, 1}, {0, -1, 0}}));
        EXPECT_FALSE(terrain.cast_ray({{1, 9, 1}, {odd, -1, 0}}));
    }
    EXPECT_FALSE(terrain.cast_ray({{1, 9, 1}, {}}));
    EXPECT_THAT(terrain.point(UINT32_MAX, UINT32_MAX), is_near(land.far_corner));
}

using Corner = std::pair<float, float>;

/// How often each edge is walked, less how often it is walked backwards.
using Edges = std::map<std::pair<Corner, Corner>, int>;

/// Adds a chunk's edges, and returns the area that its triangles cover.
float add_chunk(const Terrain& terrain, std::size_t chunk, std::span<const std::uint8_t> levels,
                Edges& edges) {
    std::array<TerrainVertex, kChunkVertices> vertices;
    std::array<std::uint16_t, kMostChunkIndices> room{};
    chunk_vertices(terrain, chunk, vertices);
    const std::span<const std::uint16_t> indices = chunk_indices(terrain, chunk, levels, room);
    float area = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t at) {
            return vertices.at(indices[first + at % 3]).position;
        };
        const float upwards = cross(corner(1) - corner(0), corner(2) - corner(0)).y;
        EXPECT_GE(upwards, 0);
        area += upwards / 2;
        for (std::size_t at = 0; at < 3; ++at) {
            const Corner from{corner(at).x, corner(at).z};
            const Corner to{corner(at + 1).x, corner(at + 1).z};
            if (from != to) {
                edges[std::minmax(from, to)] += from < to ? 1 : -1;
            }
        }
    }
    return area;
}

void expect_closed_but_for_the_rim(const Edges& edges, Vec3 far_corner) {
    const auto on_rim = [](float from, float to, float end) {
        return from == to && (from == 0 || from == end);
    };
    for (const auto& [edge, count] : edges) {
        const auto& [from, to] = edge;
        const bool is_rim = on_rim(from.first, to.first, far_corner.x) ||
                            on_rim(from.second, to.second, far_corner.z);
        ASSERT_TRUE(count == 0 || is_rim) << "a crack at " << from.first << ", " << from.second;
    }
}

/// Triangles that all face up, share their edges and add up to the area cover each point once.
TEST(TerrainChunks, AtAnyLevelsCoverTheGroundOnceFaceUpAndLeaveNoCrack) {
    std::mt19937 random(3);
    for (const auto& [columns, rows] : {std::pair(1, 1), {96, 96}, {33, 65}, {70, 45}, {95, 7}}) {
        const Land land(columns, rows);
        for (int round = 0; round < 8 && !HasFailure(); ++round) {
            std::vector<std::uint8_t> levels(land.terrain.chunk_count());
            std::ranges::generate(levels, [&] { return random() % kChunkLevels; });
            Edges edges;
            for (std::size_t chunk = 0; chunk < levels.size(); ++chunk) {
                const Bounds bounds = land.terrain.chunk(chunk).bounds;
                const Vec3 size = bounds.most - bounds.least;
                EXPECT_EQ(add_chunk(land.terrain, chunk, levels, edges), size.x * size.z);
            }
            expect_closed_but_for_the_rim(edges, land.far_corner);
        }
    }
}

TEST(TerrainChunks, GetCoarserWithDistance) {
    const Land land(320, 8);
    std::array<std::uint8_t, 10> levels{};
    ASSERT_EQ(choose_levels(land.terrain, {}, 0.1F, levels), Error::kNone);
    EXPECT_EQ(levels.front(), 0);
    EXPECT_EQ(levels.back(), kChunkLevels - 1);
    EXPECT_EQ(choose_levels(land.terrain, {}, 0.1F, std::span(levels).first(9)),
              Error::kBufferTooSmall);
}

}  // namespace
}  // namespace kiln::testing
