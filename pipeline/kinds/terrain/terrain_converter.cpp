#include "pipeline/kinds/terrain/terrain_converter.h"

#include <fmt/format.h>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/terrain/entry/terrain_entry.h"
#include "pipeline/kinds/terrain/relief.h"
#include "pipeline/kinds/terrain/scattering.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

/// Levels the ground within the radius, and blends it back to its own height at twice the radius.
void level_out(Relief& relief, Vec2 center, float radius) {
    const auto index = [](float place, std::uint32_t count) {
        return static_cast<std::uint32_t>(
            std::clamp(std::round(place), 0.0F, static_cast<float>(count - 1)));
    };
    const float level = relief.row(index(center.y, relief.height))[index(center.x, relief.width)];
    for (auto z = index(center.y - 2 * radius, relief.height);
         z <= index(center.y + 2 * radius, relief.height); ++z) {
        for (auto x = index(center.x - 2 * radius, relief.width);
             x <= index(center.x + 2 * radius, relief.width); ++x) {
            const float distance =
                length(Vec2{static_cast<float>(x), static_cast<float>(z)} - center);
            const float share = std::clamp(distance / radius - 1, 0.0F, 1.0F);
            relief.row(z)[x] = std::lerp(level, relief.row(z)[x], share * share * (3 - 2 * share));
        }
    }
}

void add_clearing(const TerrainTable& table, Relief& relief, TerrainData& terrain) {
    const float spacing = terrain.header.spacing;
    const Vec2 place{table.amount(terrain_keys::kX), table.amount(terrain_keys::kZ)};
    const Vec2 size =
        Vec2{static_cast<float>(relief.width - 1), static_cast<float>(relief.height - 1)} * spacing;
    if (place.x > size.x || place.y > size.y) {
        throw formats::FormatError(
            fmt::format("this lies off the terrain, which is {} by {} m", size.x, size.y),
            table.line);
    }
    const auto has_its_name = [&](const ClearingData& it) {
        return hash_name(it.name) == hash_name(table.get(terrain_keys::kName));
    };
    if (std::ranges::any_of(terrain.clearings, has_its_name)) {
        throw formats::FormatError("another clearing has this name; rename one of them",
                                   table.line);
    }
    level_out(relief, place * (1 / spacing), table.amount(terrain_keys::kRadius) / spacing);
    terrain.clearings.push_back({table.get(terrain_keys::kName),
                                 {place.x, 0, place.y},
                                 table.amount(terrain_keys::kRadius)});
}

TerrainData make_ground(const TerrainFile& file, Conversion& conversion) {
    const TerrainTable& ground = file.ground;
    const std::optional<std::string> heightmap = ground.get(terrain_keys::kHeightmap);
    Relief relief = heightmap ? read_heightmap(*heightmap, file.heightmap_line, conversion)
                              : generate_relief(ground, conversion);
    // A flat terrain still needs a step that heights can be divided by.
    const float range =
        ground.amount(terrain_keys::kHighest) - ground.amount(terrain_keys::kLowest);
    TerrainData terrain{{relief.width - 1, relief.height - 1, ground.amount(terrain_keys::kSpacing),
                         ground.amount(terrain_keys::kLowest), range > 0 ? range / UINT16_MAX : 1}};
    for (const TerrainTable& clearing : file.clearings) {
        add_clearing(clearing, relief, terrain);
    }
    terrain.heights.reserve(relief.pixels.size());
    for (const float height : relief.pixels) {
        const long steps = range > 0 ? std::lround(height * UINT16_MAX) : 0;
        terrain.heights.push_back(static_cast<std::uint16_t>(steps));
    }
    return terrain;
}

/// Things are placed by the loader's own code, and so stand on the ground that the game has.
void place_things(const TerrainFile& file, TerrainData& terrain, Conversion& conversion) {
    const formats::OwnedEntry bare = terrain_entry("", terrain);
    const Terrain ground = *Terrain::open(bare.bytes);
    for (ClearingData& clearing : terrain.clearings) {
        clearing.center.y = ground.height(clearing.center.x, clearing.center.z);
    }
    check_scatter_count(file.scatters, ground);
    std::map<std::string, int> uses;
    for (const TerrainTable& table : file.scatters) {
        const std::string scene = typed_asset_name(table.get(terrain_keys::kScene));
        const std::uint64_t seed =
            file.ground.get(terrain_keys::kSeed) + hash_name(scene) + uses[scene]++;
        terrain.scatters.push_back({scene, scatter(table, seed, ground)});
        conversion.refer({.kind = Kind::kScene,
                          .name = scene,
                          .code = Code::kAssetMissing,
                          .message = fmt::format("there is no scene \"{}\"", scene),
                          .line = table.line});
    }
}

}  // namespace

void convert_terrain(Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    if (conversion.job().action == Action::kPlaceholder) {
        conversion.add(terrain_entry(name, {{1, 1, 1, 0, 1}, {0, 0, 0, 0}}));
        return;
    }
    const TerrainFile file = read_terrain_file(text_of(conversion.read_source()));
    for (const Diagnostic& fault : file.faults) {
        conversion.report(fault);
    }
    if (file.faults.empty()) {
        TerrainData terrain = make_ground(file, conversion);
        if (!file.scatters.empty() || !file.clearings.empty()) {
            place_things(file, terrain, conversion);
        }
        conversion.add(terrain_entry(name, terrain));
    }
}

}  // namespace kiln::pipeline
