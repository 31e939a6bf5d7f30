// Maps, terrains, tables and sounds, used in every way. The sanitizers turn any read out of bounds
// into a failure.
#include <gtest/gtest.h>

#include "formats/pack/entry_builder.h"
#include "kiln/grid_ray.h"
#include "kiln/sound.h"
#include "kiln/table.h"
#include "kiln/terrain_mesh.h"
#include "kiln/verify.h"
#include "pipeline/kinds/map/entry/map_entry.h"
#include "tests/runtime-loader/allocation_counter.h"
#include "tests/runtime-loader/damage.h"
#include "tests/runtime-loader/sample_levels.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

void use(const TileMap& map) {
    read_every_byte(map.properties().find("key")->text);
    read_every_byte(map.tile(1).type);
    read_every_byte(std::as_bytes(map.tile(2).frames));
    read_every_byte(map.tile(2).properties.at(0).name);
    read_every_byte(map.find_layer("walls")->name);
    const std::array<GridPlace, 1> open{{{1, 1}}};
    const Grid grid(map, map.layer(0), open);
    for (const float y : {0.5F, 2.5F, 4.5F}) {
        read_every_byte(map.tile(grid.cast_ray({{20, y}, {-1, 0.01F}})->cell.tile).type);
    }
    std::array<std::uint32_t, 2> found{};
    map.find_objects({-20, -20}, {20, 20}, found);
    for (const MapObject& object : {map.object(found[1]), *map.find_object("trap")}) {
        object.contains(object.point_at(object.length() / 3));
        read_every_byte(object.text);
    }
}

void use(const Terrain& terrain) {
    terrain.normal(terrain.height(2, 1), 99);
    read_every_byte(terrain.clearing(terrain.cast_ray({{0, 9, 0}, {1, -4, 0.5F}})->triangle).name);
    read_every_byte(terrain.find_clearing("camp")->name);
    read_every_byte(terrain.scatter(0).name);
    read_every_byte(std::as_bytes(terrain.scatter(0).in_chunk(terrain.chunk_at(1, 1))));
    std::array<std::uint8_t, 1> levels{};
    if (choose_levels(terrain, {0, 50, 0}, 1, levels) == Error::kNone) {
        std::array<TerrainVertex, kChunkVertices> vertices;
        std::array<std::uint16_t, kMostChunkIndices> indices{};
        chunk_vertices(terrain, 0, vertices);
        chunk_indices(terrain, 0, levels, indices);
    }
}

void use(const Table& table) {
    for (const layout::ColumnRecord& column : table.columns()) {
        read_every_byte(table.text(column.name));
        read_every_byte(std::as_bytes(table.choices(column)));
        if (const Result<std::size_t> row = table.index_of(RowId("bat"))) {
            read_every_byte(table.row_bytes().subspan(*row * table.row_size() + column.offset,
                                                      size_of(column.type)));
        }
    }
}

void use(const Sound& sound) {
    read_every_byte(std::as_bytes(sound.samples()));
    for (std::size_t index = 0; index <= sound.packet_count(); ++index) {
        read_every_byte(sound.packet(index));
    }
}

/// A view that failed to open is empty, and is used all the same.
void use_as_its_kind(const Entry& entry) {
    switch (entry.kind) {
        case Kind::kMap: use(*open_entry<TileMap>(entry)); break;
        case Kind::kTerrain: use(*open_entry<Terrain>(entry)); break;
        case Kind::kTable: use(*open_entry<Table>(entry)); break;
        default: use(*open_entry<Sound>(entry));
    }
}

TEST(Damage, ToALevelThatMatchesItsChecksumNeverReadsOutOfBounds) {
    const Buffer bytes = level_pack();
    const Pack pack = *Pack::open(bytes);
    std::mt19937 random(4);
    int refused = 0;
    for (std::size_t round = 0; round < 10000; ++round) {
        Buffer room;
        const Entry entry = damaged_copy(pack.entry(round % pack.entry_count()), room, random);
        refused += verify(entry) != Error::kNone ? 1 : 0;
        use_as_its_kind(entry);
    }
    EXPECT_GT(refused, 2000);
    EXPECT_LT(refused, 9000);
}

TEST(Damage, ThatGivesASoundImpossibleChannelsOrLoopsIsRefused) {
    const auto open = [](std::uint16_t channels, std::uint32_t speakers, int direction) {
        auto builder = formats::EntryBuilder::with_header<layout::SoundHeader>();
        const layout::SoundHeader header{
            .encoding = SoundEncoding::kPcm16,
            .channels = channels,
            .rate = 8000,
            .frame_count = 1,
            .loop_end = 1,
            .samples = builder.add(std::vector<std::int16_t>(channels)),
            .loop_direction = static_cast<LoopDirection>(direction),
            .speakers = speakers};
        return Sound::open(builder.finish<Sound>("a", header).bytes).error();
    };
    EXPECT_EQ(open(3, 0xb, 2), Error::kNone);
    EXPECT_EQ(open(3, 0xf, 2), Error::kDamaged);
    EXPECT_EQ(open(3, 0xb, 3), Error::kDamaged);
    EXPECT_EQ(open(9, 0, 0), Error::kDamaged);
}

TEST(Damage, ThatGivesAMapAnImpossibleGeometryIsRefused) {
    const auto open = [](int orientation, float width) {
        const MapGeometry geometry{.orientation = static_cast<MapOrientation>(orientation),
                                   .cell_size = {width, 1}};
        return TileMap::open(pipeline::map_entry("a", {.geometry = geometry}).bytes).error();
    };
    EXPECT_EQ(open(4, 1), Error::kNone);
    EXPECT_EQ(open(5, 1), Error::kDamaged);
    EXPECT_EQ(open(3, 0), Error::kDamaged);
}

TEST(Levels, AreOpenedAndUsedWithoutAllocating) {
    const Buffer bytes = level_pack();
    const Pack pack = *Pack::open(bytes);
    ASSERT_EQ(verify(pack), Error::kNone);
    const std::size_t before = allocation_count();
    for (std::size_t index = 0; index < pack.entry_count(); ++index) {
        use_as_its_kind(pack.entry(index));
    }
    EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace kiln::testing
