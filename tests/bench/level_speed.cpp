#include <fmt/format.h>

#include <cmath>
#include <random>

#include "kiln/grid_ray.h"
#include "kiln/mapped_packs.h"
#include "pipeline/kinds/map/entry/map_entry.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/support/every_triangle.h"

namespace kiln::bench {
namespace {

namespace os = pipeline::os;

Cost build_terrain(const std::string& folder, int side) {
    const std::string source = fmt::format("columns = {0}\nrows = {0}\nhighest = 80\n", side);
    os::write_file(folder + "/kiln.toml", {});
    os::write_file(folder + "/assets/land.terrain", bytes_of(source));
    return measure_build(folder);
}

/// From just above the ground to some other place on it. Such rays skim the most hills.
std::vector<Ray> sight_lines(const Terrain& terrain) {
    std::mt19937 random(1);
    const auto somewhere = [&] {
        return terrain.point(static_cast<std::uint32_t>(random() % terrain.columns()),
                             static_cast<std::uint32_t>(random() % terrain.rows()));
    };
    std::vector<Ray> rays(10'000);
    for (Ray& ray : rays) {
        ray.origin = somewhere() + Vec3{0, 20, 0};
        ray.direction = normalized(somewhere() - Vec3{0, 1, 0} - ray.origin);
    }
    return rays;
}

void compare_terrain_rays(const Terrain& terrain) {
    const std::vector<Ray> rays = sight_lines(terrain);
    std::vector<float> distances(rays.size());
    const double all = best_seconds([&] {
        std::ranges::transform(rays, distances.begin(),
                               [&](const Ray& ray) { return terrain.cast_ray(ray)->t; });
    });
    const double ours = all / static_cast<double>(rays.size());
    std::size_t next = 0;
    const double theirs = best_seconds([&] {
        const float t = testing::cast_at_every_triangle(terrain, rays[next]).value_or(0);
        if (std::abs(t - distances[next++]) > 0.01F) {
            throw std::runtime_error("the two rays disagree");
        }
    });
    report_at_least("A ray at a terrain of 1,024 x 1,024", theirs / ours, 100, "x every triangle",
                    fmt::format("{:.1f} us against {:.0f} ms", ours * 1e6, theirs * 1e3));
}

void measure_terrains() {
    const os::TemporaryFolder folder;
    const Cost large = build_terrain(folder.path(), 4096);
    const Cost small = build_terrain(folder.path(), 1024);
    report("Making a terrain of 4,096 x 4,096", large.cpu_seconds / small.cpu_seconds, 20,
           "x a 16th of it",
           fmt::format("{:.1f} s and {:.0f} MB", large.cpu_seconds, large.peak_megabytes));
    std::array<Pack, 4> slots;
    MappedPacks packs(slots);
    if (packs.open(folder.path() + "/out/desktop") != Error::kNone) {
        throw std::runtime_error("the terrain cannot be opened");
    }
    compare_terrain_rays(*packs.packs().get(TerrainId("land")));
}

/// Walled in, with a pillar on one cell in fifty. Rays go much further here than in corridors.
formats::OwnedEntry pillared_hall(std::uint32_t side) {
    std::mt19937 random(1);
    formats::Map map{.width = side, .height = side, .layers = {{.name = "walls"}}};
    map.tiles.push_back({.record = {.is_solid = 1}});
    for (std::uint32_t at = 0; at < side * side; ++at) {
        const bool is_rim = at % side % (side - 1) == 0 || at / side % (side - 1) == 0;
        map.layers[0].cells.push_back(is_rim || random() % 50 == 0 ? 1 : 0);
    }
    return pipeline::map_entry("hall", map);
}

void measure_grid_rays() {
    constexpr int kColumns = 800;
    constexpr int kViews = 36;
    const formats::OwnedEntry entry = pillared_hall(64);
    const TileMap map = *TileMap::open(entry.bytes);
    const Grid grid(map, map.layer(0));
    std::array<GridHit, kColumns> hits;
    double slowest = 0;
    for (int view = 0; view < kViews; ++view) {
        const float turn = 6.283F * static_cast<float>(view) / kViews;
        const Vec2 ahead{std::cos(turn), std::sin(turn)};
        const double seconds = best_seconds([&] {
            for (int column = 0; column < kColumns; ++column) {
                const float aside = 1.4F * (static_cast<float>(column) / kColumns - 0.5F);
                hits[column] =
                    *grid.cast_ray({{32.5F, 32.5F}, ahead + Vec2{-ahead.y, ahead.x} * aside});
            }
        });
        slowest = std::max(slowest, seconds);
    }
    if (std::ranges::min(hits, {}, &GridHit::t).t <= 0) {
        throw std::runtime_error("a ray hit no wall, or started in one");
    }
    report("800 rays through a tile map", 100 * slowest / kFrameSeconds, 2, "% of a 60 Hz frame",
           fmt::format("{:.0f} us", slowest * 1e6));
}

}  // namespace

void level_speed() {
    measure_terrains();
    measure_grid_rays();
}

}  // namespace kiln::bench
