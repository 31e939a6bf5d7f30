// What a game asks of a tile map, against slower ways to the same answers.
#include <gmock/gmock.h>

#include <set>

#include "kiln/grid_ray.h"
#include "pipeline/kinds/map/entry/map_entry.h"
#include "tests/runtime-loader/sample_levels.h"

namespace kiln::testing {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float kEndless = std::numeric_limits<float>::infinity();

struct Cave {
    explicit Cave(unsigned seed)
        : entry(sample_map(seed, 1 + seed * 7 % 37, 1 + seed * 5 % 29, 60)) {}

    formats::OwnedEntry entry;
    TileMap map = *TileMap::open(entry.bytes);
    MapLayer walls = map.layer(0);
    Grid grid{map, walls};
};

/// Returns when a ray first touches a cell that has grown by `margin` on each side.
double time_to(GridPlace place, double margin, const GridRay& ray) {
    double first = 0;
    double last = ray.reach;
    const auto clip = [&](double start, double rate, double cell) {
        const double one = (cell - margin - start) / rate;
        const double other = (cell + 1 + margin - start) / rate;
        first = std::max(first, std::min(one, other));
        last = std::min(last, std::max(one, other));
    };
    clip(ray.origin.x, ray.direction.x, place.x);
    clip(ray.origin.y, ray.direction.y, place.y);
    return first <= last ? first : kEndless;
}

double time_to_any_wall(const Cave& cave, double margin, const GridRay& ray) {
    double first = kEndless;
    for (std::int32_t y = 0; y < static_cast<std::int32_t>(cave.map.height()); ++y) {
        for (std::int32_t x = 0; x < static_cast<std::int32_t>(cave.map.width()); ++x) {
            if (cave.walls.cell(x, y).tile == 1) {
                first = std::min(first, time_to({x, y}, margin, ray));
            }
        }
    }
    return first;
}

/// A ray that only grazes a cell may hit it or not, so brute force gives a least and a most.
void expect_as_brute_force(const Cave& cave, const GridRay& ray) {
    SCOPED_TRACE(::testing::Message() << "from " << ray.origin.x << ", " << ray.origin.y
                                      << " along " << ray.direction.x << ", " << ray.direction.y);
    constexpr double kMargin = 1e-7;
    const Result<GridHit> hit = cave.grid.cast_ray(ray);
    const double t = hit ? hit->t : kEndless;
    EXPECT_GE(t, time_to_any_wall(cave, kMargin, ray) * 0.99999);
    EXPECT_LE(t, time_to_any_wall(cave, -kMargin, ray) * 1.00001);
    if (hit) {
        EXPECT_EQ(cave.walls.cell(hit->place.x, hit->place.y).tile, 1);
        EXPECT_LE(time_to(hit->place, kMargin, ray), t * 1.00001);
    }
}

TEST(GridRay, HitsWhatBruteForceHitsFromOnAndOffTheMap) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const Cave cave(seed);
        std::mt19937 random(seed);
        for (int round = 0; round < 150 && !HasFailure(); ++round) {
            expect_as_brute_force(cave, {{between(-10, 45, random), between(-10, 35, random)},
                                         {between(-2, 2, random), between(-2, 2, random)},
                                         round % 3 == 0 ? 6 : kEndless});
        }
    }
}

TEST(GridRay, HitsWhatBruteForceHitsAlongAxesAndThroughCorners) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const Cave cave(seed);
        std::mt19937 random(seed);
        const auto whole = [&](float least, float most) {
            return std::floor(between(least, most, random));
        };
        for (int round = 0; round < 250 && !HasFailure(); ++round) {
            expect_as_brute_force(
                cave, {Vec2{whole(-6, 60), whole(-6, 50)} * 0.5F, {whole(-2, 3), whole(-2, 3)}});
        }
    }
}

TEST(GridRay, ComesOntoTheMapThroughItsVeryCorner) {
    const Cave cave(3);
    std::mt19937 random(1);
    for (int round = 0; round < 500 && !HasFailure(); ++round) {
        const Vec2 direction{between(0.1F, 3, random), between(0.1F, 3, random)};
        expect_as_brute_force(cave, {direction * -between(1, 9, random), direction});
    }
}

TEST(GridRay, NeverSlipsBetweenWallsThatTouchAtACorner) {
    const Cave cave(4);
    int corners = 0;
    for (std::int32_t at = 0; at < 28 * 20; ++at) {
        const GridPlace from{at % 28, at / 28};
        const auto is_wall = [&](int x, int y) {
            return cave.walls.cell(from.x + x, from.y + y).tile == 1;
        };
        if (!is_wall(0, 0) && is_wall(1, 0) && is_wall(0, 1)) {
            const Vec2 middle{static_cast<float>(from.x) + 0.5F, static_cast<float>(from.y) + 0.5F};
            EXPECT_EQ(cave.grid.cast_ray({middle, {1, 1}})->t, 0.5F);
            ++corners;
        }
    }
    EXPECT_GT(corners, 3);
}

TEST(GridRay, ThatIsNotANumberOrStartsFarAwayIsSafe) {
    const Cave cave(5);
    for (const float odd : {kNotANumber, kEndless, -kEndless}) {
        EXPECT_FALSE(cave.grid.cast_ray({{odd, 1}, {1, 0}}));
        EXPECT_FALSE(cave.grid.cast_ray({{1, 1}, {1, odd}}));
    }
    EXPECT_FALSE(cave.grid.cast_ray({{1, 1}, {1, 1}, kNotANumber}));
    EXPECT_FALSE(cave.grid.cast_ray({{3e38F, -3e38F}, {1e-38F, 1}}));
    EXPECT_EQ(cave.grid.cell({INT32_MIN, INT32_MAX}), MapCell());
}

std::vector<MapGeometry> all_geometries() {
    std::vector<MapGeometry> all{{},
                                 {.orientation = MapOrientation::kIsometric},
                                 {.orientation = MapOrientation::kOblique, .skew = {-0.5F, 0.25F}}};
    for (const StaggerAxis axis : {StaggerAxis::kX, StaggerAxis::kY}) {
        for (const StaggerIndex index : {StaggerIndex::kOdd, StaggerIndex::kEven}) {
            all.push_back({MapOrientation::kStaggered, {}, axis, index});
            all.push_back({MapOrientation::kHexagonal, {}, axis, index, {0.96F, 0.9F}, 0.4F});
        }
    }
    return all;
}

bool outline_holds(const MapProjection& cells, GridPlace place, Vec2 point) {
    std::vector<Vec2> outline;
    for (std::size_t side = 0; side < cells.side_count(); ++side) {
        outline.push_back(cells.vertex_of(place, side));
    }
    return MapObject{.shape = ObjectShape::kPolygon, .points = outline}.contains(point);
}

TEST(MapProjection, FindsTheCellWhoseOutlineHoldsAPosition) {
    std::mt19937 random(1);
    for (const MapGeometry& geometry : all_geometries()) {
        const MapProjection cells(geometry, 7, 5);
        for (int round = 0; round < 300; ++round) {
            const Vec2 point{between(-9, 16, random), between(-9, 16, random)};
            const GridPlace place = cells.cell_at(point);
            ASSERT_TRUE(outline_holds(cells, place, point));
            ASSERT_EQ(cells.cell_at(cells.center_of(place)), place);
            const std::size_t side = random() % cells.side_count();
            const GridPlace next = cells.neighbor_of(place, side);
            ASSERT_FALSE(outline_holds(cells, next, point));
            ASSERT_EQ(cells.neighbor_of(next, side + cells.side_count() / 2), place);
        }
        EXPECT_GT(std::abs(cells.cell_at({kNotANumber, kEndless}).x), 1'000'000);
    }
}

TEST(MapProjection, HasTheSizeOfTheBoxAroundItsCellsAndAnOrderForEach) {
    for (const MapGeometry& geometry : all_geometries()) {
        const MapProjection cells(geometry, 7, 4);
        Bounds box;
        std::set<std::uint32_t> orders;
        for (std::int32_t at = 0; at < 7 * 4 * 6; ++at) {
            const GridPlace place{at % 7, at / 7 % 4};
            const Vec2 vertex = cells.vertex_of(place, at / 28);
            box.add({vertex.x, vertex.y, 0});
            orders.insert(cells.draw_order(place));
        }
        EXPECT_LT(length(box.least), 1e-5);
        EXPECT_LT(length(Vec2{box.most.x, box.most.y} - cells.size()), 1e-5);
        EXPECT_EQ(orders.size(), 7 * 4);
    }
}

/// No small step along the ray may find a wall before the hit, and the hit lies between two cells.
void expect_as_small_steps(const Grid& grid, const MapProjection& cells, const GridRay& ray) {
    const Result<GridHit> hit = grid.cast_ray(ray);
    const auto cell_after = [&](float t) { return cells.cell_at(ray.origin + ray.direction * t); };
    for (int step = 0; static_cast<float>(step) * 0.05F < (hit ? hit->t - 0.001F : 40); ++step) {
        ASSERT_FALSE(grid.is_solid(grid.cell(cell_after(static_cast<float>(step) * 0.05F))));
    }
    if (hit && hit->t > 0) {
        const Vec2 point = ray.origin + ray.direction * hit->t;
        EXPECT_TRUE(grid.is_solid(grid.cell(hit->place)));
        EXPECT_LT(dot(hit->normal, ray.direction), 0);
        EXPECT_EQ(cells.cell_at(point + (cells.center_of(hit->place) - point) * 0.01F), hit->place);
        EXPECT_NE(cells.cell_at(point + hit->normal * 0.01F), hit->place);
    }
}

TEST(GridRay, HitsWhatSmallStepsHitInEachOrientation) {
    std::mt19937 random(2);
    for (const MapGeometry& geometry : all_geometries()) {
        formats::Map source{.width = 12, .height = 9, .layers = {{}}, .geometry = geometry};
        source.tiles.push_back({.record = {.is_solid = 1}});
        std::generate_n(std::back_inserter(source.layers[0].cells), 12 * 9,
                        [&] { return random() % 6 == 0 ? 1 : 0; });
        const formats::OwnedEntry entry = pipeline::map_entry("a", source);
        const TileMap map = *TileMap::open(entry.bytes);
        const Grid grid(map, map.layer(0));
        for (int round = 0; round < 60 && !HasFailure(); ++round) {
            const Vec2 origin{between(-6, 18, random), between(-6, 15, random)};
            const Vec2 target{between(0, 10, random), between(0, 8, random)};
            expect_as_small_steps(grid, map.projection(), {origin, normalized(target - origin)});
        }
        EXPECT_FALSE(grid.cast_ray({{-5, -5}, {}}));
        EXPECT_FALSE(grid.cast_ray({{3e38F, -3e38F}, {1e-38F, 1}}));
        EXPECT_FALSE(grid.cast_ray({{1, 1}, {kNotANumber, 1}}));
    }
}

TEST(MapObjects, NearAPlaceAreThoseThatAScanFinds) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const Cave cave(seed);
        std::mt19937 random(seed);
        for (int round = 0; round < 60; ++round) {
            const Vec2 least{between(-15, 45, random), between(-15, 35, random)};
            const Vec2 size{between(0, 20, random), between(0, 20, random)};
            const Vec2 most = round % 2 == 0 ? least : least + size;
            std::vector<std::uint32_t> scanned;
            for (std::uint32_t index = 0; index < cave.map.object_count(); ++index) {
                const std::span<const Vec2> corners = cave.map.object(index).points;
                if (corners[0].x <= most.x && corners[0].y <= most.y && corners[2].x >= least.x &&
                    corners[2].y >= least.y) {
                    scanned.push_back(index);
                }
            }
            std::vector<std::uint32_t> found(cave.map.object_count());
            found.resize(cave.map.find_objects(least, most, found));
            std::ranges::sort(found);
            ASSERT_EQ(found, scanned);
        }
    }
}

TEST(MapObjects, AreCountedEvenIfTheyDoNotFit) {
    const Cave cave(5);
    std::array<std::uint32_t, 2> few{};
    EXPECT_EQ(cave.map.find_objects({-kEndless, -kEndless}, {kEndless, kEndless}, few), 60);
    EXPECT_EQ(cave.map.find_objects({kNotANumber, 0}, {9, kNotANumber}, few), 0);
}

TEST(MapObjects, PastTheLastAreNeverFoundInAForgedMap) {
    formats::OwnedEntry entry = sample_map();
    reinterpret_cast<layout::MapHeader*>(entry.bytes.data())->objects.count = 1;
    std::array<std::uint32_t, 8> found{};
    const std::size_t count = TileMap::open(entry.bytes)->find_objects({-99, -99}, {99, 99}, found);
    EXPECT_THAT(std::vector(found.begin(), found.begin() + count), ::testing::ElementsAre(0));
}

}  // namespace
}  // namespace kiln::testing
