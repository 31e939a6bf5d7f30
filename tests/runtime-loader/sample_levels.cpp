#include "tests/runtime-loader/sample_levels.h"

#include "formats/pack/entry_builder.h"
#include "kiln/sound.h"
#include "pipeline/kinds/map/entry/map_entry.h"
#include "pipeline/kinds/table/entry/table_entry.h"
#include "pipeline/kinds/terrain/entry/terrain_entry.h"

namespace kiln::testing {
namespace {

formats::OwnedEntry sample_table() {
    return pipeline::table_entry("units", {{{"id", ColumnType::kId},
                                            {"name", ColumnType::kText},
                                            {"flies", ColumnType::kBoolean},
                                            {"element", ColumnType::kChoice, {}, {"fire", "ice"}}},
                                           {{"wolf", "Wolf", 0.0, 0.0}, {"bat", "Bat", 1.0, 1.0}}});
}

/// The packets are not real Opus, since the loader decodes nothing.
std::vector<formats::OwnedEntry> sample_sounds() {
    auto click = formats::EntryBuilder::with_header<layout::SoundHeader>();
    layout::SoundHeader pcm{SoundEncoding::kPcm16, 2, 8000, 2, 0, 0, 2};
    pcm.samples = click.add(std::vector<std::int16_t>{1, 2, 3, 4});

    auto tune = formats::EntryBuilder::with_header<layout::SoundHeader>();
    layout::SoundHeader opus{SoundEncoding::kOpus, 1, kOpusRate, 1000, 312, 0, 1000};
    opus.packet_ends = tune.add(std::vector<std::uint32_t>{3, 8});
    opus.packets = tune.add(Buffer(8));
    return {click.finish<Sound>("click", pcm), tune.finish<Sound>("tune", opus)};
}

}  // namespace

formats::OwnedEntry sample_map(unsigned seed, std::uint32_t width, std::uint32_t height,
                               std::size_t objects) {
    std::mt19937 random(seed);
    const formats::MapPropertyList properties{{.name = "key", .text = "gold"}};
    formats::Map map{.width = width, .height = height, .properties = properties};
    map.tiles.push_back({.record = {.alternate = 2, .is_solid = 1}, .type = "door"});
    map.tiles.push_back({.properties = properties, .frames = {{1, 0.5F}}});
    map.layers.push_back({.name = "walls"});
    for (std::uint32_t at = 0; at < width * height; ++at) {
        constexpr std::array kTiles{1, 2, 0, 0, 0, 0};
        map.layers[0].cells.push_back(kTiles[random() % kTiles.size()]);
    }
    while (map.objects.size() < objects) {
        const Vec2 least{between(-9, static_cast<float>(width) + 4, random),
                         between(-9, static_cast<float>(height) + 4, random)};
        const Vec2 most = least + Vec2{between(0, 12, random), between(0, 12, random)};
        map.objects.push_back({.record = {.shape = ObjectShape::kRectangle},
                               .name = "trap",
                               .points = {least, {most.x, least.y}, most, {least.x, most.y}},
                               .properties = properties});
    }
    return pipeline::map_entry("cave", map);
}

formats::OwnedEntry sample_terrain(unsigned seed, std::uint32_t columns, std::uint32_t rows) {
    std::mt19937 random(seed);
    pipeline::TerrainData terrain{.header = {columns, rows, 0.5F, -3, 10.0F / UINT16_MAX},
                                  .scatters = {{"tree", {Placement()}}},
                                  .clearings = {{"camp", {}, 1}}};
    for (std::uint32_t at = 0; at < (columns + 1) * (rows + 1); ++at) {
        // Low ground with a few peaks, so that rays pass over some squares and not others.
        const std::uint32_t highest = random() % 40 == 0 ? 65536 : 6000;
        terrain.heights.push_back(static_cast<std::uint16_t>(random() % highest));
    }
    return pipeline::terrain_entry("land", terrain);
}

Buffer level_pack() {
    std::vector<formats::OwnedEntry> entries = sample_sounds();
    entries.insert(entries.end(), {sample_map(), sample_terrain(), sample_table()});
    return formats::write_pack(entries);
}

}  // namespace kiln::testing
