// What a game asks of a tile map, against slower ways to the same answers.
#include <gmock/gmock.h>

#include "kiln/grid_ray.h"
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

/// When a ray first touches a cell that has grown by `margin` on each side.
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
