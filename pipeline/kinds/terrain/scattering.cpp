#include "pipeline/kinds/terrain/scattering.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/terrain/hash_rng.h"

namespace kiln::pipeline {
namespace {

constexpr double kMostTries = 1 << 24;

enum class Purpose : std::uint64_t { kX, kZ, kShare, kPatch, kTurn, kScale };

class Scatterer {
public:
    Scatterer(const TerrainTable& table, std::uint64_t seed, const Terrain& terrain)
        : terrain_(terrain),
          far_corner_(terrain.point(terrain.columns(), terrain.rows())),
          rng_(seed),
          apart_(table.amount(terrain_keys::kApart)),
          share_(table.amount(terrain_keys::kShare)),
          patch_size_(table.amount(terrain_keys::kPatchSize)),
          above_(table.amount(terrain_keys::kAbove)),
          below_(table.amount(terrain_keys::kBelow)),
          steepest_(table.amount(terrain_keys::kSteepest)),
          smallest_(table.amount(terrain_keys::kSmallest)),
          largest_(table.amount(terrain_keys::kLargest)) {
        for (std::size_t index = 0; index < terrain.clearing_count(); ++index) {
            clearings_.push_back(terrain.clearing(index));
        }
    }

    /// Returns the number of squares along X and Z.
    Vec2 grid() const {
        return {std::ceil(far_corner_.x / apart_), std::ceil(far_corner_.z / apart_)};
    }

    std::optional<Placement> try_square(std::uint32_t column, std::uint32_t row) const {
        const auto roll = [&](Purpose purpose) { return branch(purpose).at(column, row); };
        const auto inside = [&](std::uint32_t index, Purpose purpose) {
            return (static_cast<float>(index) + 0.15F + 0.7F * roll(purpose)) * apart_;
        };
        Vec3 place{inside(column, Purpose::kX), 0, inside(row, Purpose::kZ)};
        place.y = terrain_.height(place.x, place.z);
        if (roll(Purpose::kShare) >= share_at(place) || !suits(place)) {
            return std::nullopt;
        }
        return Placement{place, roll(Purpose::kTurn) * 2 * std::numbers::pi_v<float>,
                         std::lerp(smallest_, largest_, roll(Purpose::kScale))};
    }

private:
    HashRng branch(Purpose purpose) const {
        return rng_.branch(static_cast<std::uint64_t>(purpose));
    }

    float share_at(Vec3 place) const {
        if (patch_size_ < apart_) {
            return share_;
        }
        const float patch =
            branch(Purpose::kPatch).between(place.x / patch_size_, place.z / patch_size_);
        return share_ * std::clamp(patch * 5 - 2, 0.0F, 1.0F);
    }

    bool suits(Vec3 place) const {
        const bool is_on_terrain = place.x <= far_corner_.x && place.z <= far_corner_.z;
        if (!is_on_terrain || place.y < above_ || place.y > below_) {
            return false;
        }
        const auto covers = [&](const Clearing& it) {
            const Vec2 away{place.x - it.center.x, place.z - it.center.z};
            return dot(away, away) < it.radius * it.radius;
        };
        const Vec3 normal = terrain_.normal(place.x, place.z);
        const bool is_too_steep = length(Vec2{normal.x, normal.z}) > steepest_ * normal.y;
        return !is_too_steep && std::ranges::none_of(clearings_, covers);
    }

    const Terrain& terrain_;
    std::vector<Clearing> clearings_;
    Vec3 far_corner_;
    HashRng rng_;
    float apart_;
    float share_;
    float patch_size_;
    float above_;
    float below_;
    float steepest_;
    float smallest_;
    float largest_;
};

}  // namespace

void check_scatter_count(const std::vector<TerrainTable>& tables, const Terrain& terrain) {
    double tries = 0;
    for (const TerrainTable& table : tables) {
        const Vec2 grid = Scatterer(table, 0, terrain).grid();
        tries += double{grid.x} * grid.y;
        if (tries > kMostTries) {
            throw formats::FormatError(fmt::format("with this, up to {:.0f} things are scattered, "
                                                   "and the limit is {:.0f}; raise \"apart\"",
                                                   tries, kMostTries),
                                       table.line);
        }
    }
}

std::vector<Placement> scatter(const TerrainTable& table, std::uint64_t seed,
                               const Terrain& terrain) {
    const Scatterer scatterer(table, seed, terrain);
    const Vec2 grid = scatterer.grid();
    std::vector<Placement> placements;
    for (std::uint32_t row = 0; row < static_cast<std::uint32_t>(grid.y); ++row) {
        for (std::uint32_t column = 0; column < static_cast<std::uint32_t>(grid.x); ++column) {
            if (const std::optional<Placement> placement = scatterer.try_square(column, row)) {
                placements.push_back(*placement);
            }
        }
    }
    return placements;
}

}  // namespace kiln::pipeline
