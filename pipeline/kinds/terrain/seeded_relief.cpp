#include <algorithm>
#include <bit>

#include "pipeline/kinds/terrain/hash_rng.h"
#include "pipeline/kinds/terrain/relief.h"

namespace kiln::pipeline {
namespace {

Relief flat(std::uint32_t columns, std::uint32_t rows) {
    return {columns + 1, rows + 1, std::vector<float>(std::size_t{columns + 1} * (rows + 1))};
}

/// Diamond-square: Fournier, Fussell and Carpenter, "Computer Rendering of Stochastic Models",
/// 1982.
class Plasma {
public:
    Plasma(std::uint32_t columns, std::uint32_t rows, std::uint32_t hill, HashRng rng)
        : points_(flat((columns + hill - 1) / hill * hill, (rows + hill - 1) / hill * hill)),
          rng_(rng) {
        for (std::uint32_t z = 0; z < points_.height; z += hill) {
            for (std::uint32_t x = 0; x < points_.width; x += hill) {
                points_.row(z)[x] = rng.at(x, z);
            }
        }
    }

    /// Fills in the points halfway between those that are `2 * step` apart.
    void refine(std::uint32_t step, float reach) {
        for (std::uint32_t z = step; z < points_.height; z += 2 * step) {
            for (std::uint32_t x = step; x < points_.width; x += 2 * step) {
                const float sum = at(x - step, z - step) + at(x + step, z - step) +
                                  at(x - step, z + step) + at(x + step, z + step);
                displace(x, z, sum / 4, reach);
            }
        }
        for (std::uint32_t z = 0; z < points_.height; z += step) {
            for (std::uint32_t x = z / step % 2 == 0 ? step : 0; x < points_.width; x += 2 * step) {
                displace(x, z, mean_of_neighbors(x, z, step), reach);
            }
        }
    }

    float at(std::uint32_t x, std::uint32_t z) const { return points_.row(z)[x]; }

private:
    /// A point on an edge averages only its two neighbors on that edge.
    float mean_of_neighbors(std::uint32_t x, std::uint32_t z, std::uint32_t step) const {
        const bool has_across = x > 0 && x + 1 < points_.width;
        const bool has_along = z > 0 && z + 1 < points_.height;
        const float across = has_across ? at(x - step, z) + at(x + step, z) : 0;
        const float along = has_along ? at(x, z - step) + at(x, z + step) : 0;
        return (across + along) / (has_across && has_along ? 4.0F : 2.0F);
    }

    void displace(std::uint32_t x, std::uint32_t z, float mean, float reach) {
        points_.row(z)[x] = mean + (rng_.at(x, z) - 0.5F) * reach;
    }

    Relief points_;
    HashRng rng_;
};

void add_plasma(Relief& relief, std::uint32_t hill, float roughness, HashRng rng) {
    hill = std::bit_floor(hill);
    Plasma plasma(relief.width - 1, relief.height - 1, hill, rng);
    float reach = 1;
    for (std::uint32_t step = hill / 2; step > 0; step /= 2) {
        reach *= roughness;
        plasma.refine(step, reach);
    }
    for (std::uint32_t z = 0; z < relief.height; ++z) {
        for (std::uint32_t x = 0; x < relief.width; ++x) {
            relief.row(z)[x] = plasma.at(x, z);
        }
    }
}

/// Adds octaves of value noise. Each fits the terrain a whole number of times, so that opposite
/// edges match.
void add_tiling(Relief& relief, std::uint32_t hill, float roughness, HashRng rng) {
    const std::uint32_t columns = relief.width - 1;
    const std::uint32_t rows = relief.height - 1;
    for (float weight = 1; hill > 0 && weight > 0; hill /= 2) {
        const HashRng map = rng.branch(hill);
        const std::uint32_t across = std::max(columns / hill, 1U);
        const std::uint32_t along = std::max(rows / hill, 1U);
        for (std::uint32_t z = 0; z <= rows; ++z) {
            for (std::uint32_t x = 0; x <= columns; ++x) {
                relief.row(z)[x] += weight * map.between(1.0 * x * across / columns,
                                                         1.0 * z * along / rows, across, along);
            }
        }
        weight *= roughness;
    }
}

}  // namespace

Relief generate_relief(const TerrainTable& ground, Conversion& conversion) {
    const auto whole = [&](const Setting<setting_types::Integer>& key) {
        return static_cast<std::uint32_t>(ground.get(key));
    };
    const std::uint32_t columns = whole(terrain_keys::kColumns);
    const std::uint32_t rows = whole(terrain_keys::kRows);
    conversion.reserve_memory(std::uint64_t{columns} * rows * kBytesPerPoint);
    Relief relief = flat(columns, rows);
    // Plasma fills whole hills, so one far larger than the terrain would be work for nothing.
    const std::uint32_t hill =
        std::min(whole(terrain_keys::kHillSize), std::bit_ceil(std::max(columns, rows)));
    const auto add =
        ground.get(terrain_keys::kShape) == terrain_keys::Shape::kPlasma ? add_plasma : add_tiling;
    add(relief, hill, ground.amount(terrain_keys::kRoughness),
        HashRng(ground.get(terrain_keys::kSeed)));

    const auto [least, most] = std::ranges::minmax(relief.pixels);
    for (float& height : relief.pixels) {
        height = most > least ? (height - least) / (most - least) : 0;
    }
    return relief;
}

}  // namespace kiln::pipeline
