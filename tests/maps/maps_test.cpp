// What becomes of Tiled's maps, as the loader gives it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "kiln/grid_ray.h"
#include "tests/project/project.h"
#include "tests/support/tiled_samples.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const Words kFormats{"xml", "csv", "base64", "zlib", "gzip", "zstd"};

Files with_tiles(Files files) {
    files.emplace("tiles.png", png(filled({1, 2, 3, 255}, 256, 256)));
    return files;
}

/// Returns Tiled's GID for a packed cell, from where its tile lies in the image.
std::uint32_t gid_of(const TileMap& map, MapCell cell) {
    if (cell.tile == 0) {
        return 0;
    }
    const Vec2 corner = map.tile(cell.tile).least_uv * 16;
    const std::uint32_t flips =
        (cell.flips_x ? 4 : 0) + (cell.flips_y ? 2 : 0) + (cell.flips_diagonally ? 1 : 0);
    return (flips << 29) + 1 + static_cast<std::uint32_t>(corner.y * 16 + corner.x);
}

Gids gids_in(const TileMap& map, int left, int top, int width, int height) {
    Gids gids;
    const MapLayer layer = map.layer(0);
    for (int at = 0; at < width * height; ++at) {
        gids.push_back(gid_of(map, layer.cell(left + at % width, top + at / width)));
    }
    return gids;
}

Gids random_gids(int count, std::size_t kinds, std::mt19937& random) {
    Gids palette{0};
    while (palette.size() < kinds) {
        palette.push_back(static_cast<std::uint32_t>(((random() % 8) << 29) + 1 + random() % 256));
    }
    Gids gids(count);
    std::ranges::generate(gids, [&] { return palette[random() % kinds]; });
    return gids;
}

TEST(Maps, KeepEveryCellInEachOfTiledsEncodings) {
    const Project project(kRaw, with_tiles({}));
    std::mt19937 random(1);
    std::map<std::string, Gids> sources;
    for (const std::string& format : kFormats) {
        for (const std::size_t kinds : {1, 2, 4, 13, 300}) {
            const int width = 1 + static_cast<int>(random() % 50);
            const int height = 1 + static_cast<int>(random() % 50);
            const std::string name = fmt::format("{}{}", format, kinds);
            sources[name] = random_gids(width * height, kinds, random);
            project.write_source(
                name + ".tmx", tmx(width, height, tileset() + tile_layer(sources[name], {format})));
        }
    }
    const OpenBuild built(project);
    for (const auto& [name, gids] : sources) {
        const auto map = built.get<TileMap>(name);
        EXPECT_EQ(gids_in(map, 0, 0, static_cast<int>(map.width()), static_cast<int>(map.height())),
                  gids)
            << name;
    }
}

TEST(Maps, AnInfiniteOneIsCutToItsChunksAndItsObjectsMoveAlong) {
    std::mt19937 random(2);
    const Gids west = random_gids(256, 9, random);
    const Gids east = random_gids(256, 90, random);
    const Project project(kRaw, with_tiles({}));
    for (const std::string& name : kFormats) {
        const LayerFormat format{name};
        const std::string content =
            fmt::format(R"({}<layer name="walls">{}
                <chunk x="-32" y="-16" width="16" height="16">{}</chunk>
                <chunk x="16" y="0" width="16" height="16">{}</chunk></data></layer>
                <objectgroup><object name="start" x="0" y="32"><point/></object></objectgroup>)",
                        tileset(), format.data_tag(), format.encode(west), format.encode(east));
        project.write_source(name + ".tmx", tmx(5, 5, content, "infinite='1'"));
    }
    const OpenBuild built(project);
    for (const std::string& name : kFormats) {
        const auto map = built.get<TileMap>(name);
        EXPECT_EQ(std::pair(map.width(), map.height()), std::pair(64U, 32U));
        EXPECT_EQ(gids_in(map, 0, 0, 16, 16), west) << name;
        EXPECT_EQ(gids_in(map, 16, 0, 16, 16), Gids(256));
        EXPECT_EQ(gids_in(map, 48, 16, 16, 16), east) << name;
        EXPECT_EQ(map.find_object("start")->center(), (Vec2{32, 18}));
    }
}

TEST(Maps, ARayStopsAtADoorUntilItIsSwitchedToItsAlternate) {
    const std::string tiles = "<tile id='1' type='door'>" + property("alternate", "int", "2") +
                              "</tile><tile id='2'>" + property("Solid", "bool", "false") +
                              "</tile>";
    const Project project(
        kRaw, with_tiles({{"a.tmx", tmx(4, 1, tileset(tiles) + tile_layer({0, 2, 0, 1}))}}));
    const OpenBuild built(project);
    const auto map = built.get<TileMap>("a");
    const GridRay ray{{0.5F, 0.25F}, {1, 0}};
    const GridHit shut = *Grid(map, *map.find_layer("Walls")).cast_ray(ray);
    EXPECT_EQ(map.tile(shut.cell.tile).type, "door");
    EXPECT_EQ(map.tile(shut.cell.tile).texture, TextureId("tiles"));
    EXPECT_EQ(shut.t, 0.5F);
    EXPECT_EQ(shut.normal, (Vec2{-1, 0}));
    EXPECT_EQ(shut.along, 0.25F);
    const std::array open{shut.place};
    EXPECT_EQ(Grid(map, map.layer(0), open).cast_ray(ray)->t, 2.5F);
    EXPECT_EQ(Grid(map, map.layer(0)).cast_ray({{9, 0.25F}, {-1, 0}})->along, 0.75F);
}

TEST(Maps, ObjectsAreInCellsAndAreTurnedAboutTheirPosition) {
    const std::string objects = R"(<objectgroup offsetx="16">
        <object name="turned" x="32" y="16" width="32" height="16" rotation="90"/>
        <object name="pond" x="0" y="0" width="64" height="32"><ellipse/></object>
        <object name="patrol" x="0" y="16"><polyline points="0,0 48,0 48,64"/></object>
        <object name="chest" gid="3" x="16" y="48" width="32" height="32"/></objectgroup>)";
    const Project project(kRaw, with_tiles({{"a.tmx", tmx(9, 9, tileset() + objects)}}));
    const OpenBuild built(project);
    const auto map = built.get<TileMap>("a");
    EXPECT_EQ(map.find_object("turned")->least, (Vec2{2, 1}));
    EXPECT_EQ(map.find_object("turned")->most, (Vec2{3, 3}));
    EXPECT_TRUE(map.find_object("turned")->contains({2.5F, 2.9F}));
    EXPECT_TRUE(map.find_object("pond")->contains({4.9F, 1}));
    EXPECT_FALSE(map.find_object("pond")->contains({4.9F, 1.9F}));
    EXPECT_EQ(map.find_object("patrol")->length(), 7);
    EXPECT_EQ(map.find_object("patrol")->point_at(5), (Vec2{4, 3}));
    EXPECT_EQ(map.find_object("patrol")->point_at(99), (Vec2{4, 5}));
    EXPECT_EQ(map.find_object("chest")->least, (Vec2{2, 1}));
    EXPECT_EQ(gid_of(map, map.find_object("chest")->cell), 3);
}

TEST(Maps, ObjectsComeInTheOrderInWhichTiledDrawsThem) {
    const std::string objects = "<object name='low' y='9'/><object name='high' y='1'/>";
    const std::string layers = fmt::format(
        "<objectgroup>{0}</objectgroup><objectgroup draworder='index'>{0}</objectgroup>", objects);
    const Project project("", {{"a.tmx", tmx(9, 9, layers)}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<TileMap>("a").object(0).name, "high");
    EXPECT_EQ(built.get<TileMap>("a").object(2).name, "low");
}

TEST(Maps, AnObjectTakesWhatItLacksFromItsTemplateAndItsTile) {
    const std::string chest = R"(<template><tileset firstgid="7" source="../stone.tsx"/>
        <object name="chest" gid="8"><properties>
            <property name="gold" type="int" value="5"/>
            <property name="look" type="file" value="../tiles.png"/>
        </properties></object></template>)";
    const std::string objects = R"(<objectgroup>
        <object id="4" template="things/chest.tx"><properties>
            <property name="gold" type="int" value="9"/>
            <property name="key" type="object" value="6"/>
        </properties></object><object id="6" name="key"/></objectgroup>)";
    const std::string tile =
        "<tile id='1' class='box'>" + property("glow", "color", "#102030") + "</tile>";
    const Project project(kRaw, with_tiles({{"a.tmx", tmx(9, 9, objects)},
                                            {"things/chest.tx", chest},
                                            {"stone.tsx", tileset(tile)}}));
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    const MapObject object = *built.get<TileMap>("a").find_object("chest");
    EXPECT_EQ(object.type, "box");
    EXPECT_EQ(object.properties.find("gold")->number, 9);
    EXPECT_EQ(object.properties.find("glow")->number, 0xff102030);
    EXPECT_EQ(object.properties.find("key")->number, 1);
    EXPECT_EQ(object.properties.find("look")->text, "tiles");

    project.write_source("stone.tsx", tileset());
    EXPECT_THAT(project.build().converted, ElementsAre("assets/a.tmx"));
}

TEST(Maps, ALayerTakesOnItsGroupsLook) {
    const std::string layers = R"(<group name="sky" opacity="0.5" tintcolor="#ff8000" visible="0">
        <imagelayer name="clouds" opacity="0.5" tintcolor="#80ffffff" offsetx="8" repeatx="1">
            <image source="tiles.png"/></imagelayer></group>)";
    const Project project(kRaw, with_tiles({{"a.tmx", tmx(9, 9, layers)}}));
    const OpenBuild built(project);
    const auto map = built.get<TileMap>("a");
    const MapLayer clouds = *map.find_layer("sky/clouds");
    EXPECT_EQ(clouds.opacity, 0.25F);
    EXPECT_EQ(clouds.tint, 0x80ff8000);
    EXPECT_TRUE(clouds.is_hidden && clouds.repeats_x && !clouds.repeats_y);
    EXPECT_EQ(map.object(0).most, (Vec2{16.5F, 16}));
}

TEST(Maps, TilesStayInPlaceWhenAnArtistEnlargesTheImage) {
    const Project project(kRaw, with_tiles({{"a.tmx", tmx(1, 1, tileset() + tile_layer({18}))}}));
    EXPECT_EQ(OpenBuild(project).get<TileMap>("a").tile(1).least_uv, (Vec2{0.0625F, 0.0625F}));
    project.write_source("tiles.png", png(filled({}, 512, 1024)));
    EXPECT_EQ(OpenBuild(project).get<TileMap>("a").tile(1).least_uv, (Vec2{0.03125F, 0.015625F}));
    project.write_source("tiles.png", tga(filled({1, 2, 3, 255}, 256, 32)));
    EXPECT_EQ(OpenBuild(project).get<TileMap>("a").tile(1).least_uv, (Vec2{0.0625F, 0.5F}));
    project.write_source("tiles.png", png(filled({}, 256, 16)));
    EXPECT_THAT(project.build().messages, HasSubstr("no such tile"));
}

TEST(Maps, ThatWerePaintedAfterTheirImageGrewCountItsPresentColumns) {
    // The image has 16×16 tiles, and each tileset still states 8 columns.
    const auto stale = [](int rows) {
        return fmt::format(
            "<tileset firstgid='1' tilewidth='16' tileheight='16'>"
            "<image source='tiles.png' width='128' height='{}'/></tileset>",
            rows * 16);
    };
    const auto map_with = [](const std::string& first, int next) {
        return tmx(1, 1,
                   fmt::format("{}<tileset firstgid='{}'/>{}", first, next, tile_layer({10})));
    };
    const Project project(kRaw, with_tiles({{"row.tmx", tmx(1, 1, stale(1) + tile_layer({10}))},
                                            {"after.tmx", map_with(stale(2), 257)},
                                            {"before.tmx", map_with(stale(2), 17)}}));
    const OpenBuild built(project);
    EXPECT_EQ(built.get<TileMap>("row").tile(1).least_uv * 16, (Vec2{9, 0}));
    EXPECT_EQ(built.get<TileMap>("after").tile(1).least_uv * 16, (Vec2{9, 0}));
    EXPECT_EQ(built.get<TileMap>("before").tile(1).least_uv * 16, (Vec2{1, 1}));
}

TEST(Maps, TheDtdThatADoctypeNamesIsNeverRead) {
    const Project project("ignore = ['*.dtd']",
                          {{"a.tmx", "<!DOCTYPE map SYSTEM 'assets/map.dtd'>" + tmx(2, 1, "")},
                           {"map.dtd", "<!ATTLIST map class CDATA 'from-the-dtd'> <broken"}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(OpenBuild(project).get<TileMap>("a").type(), "");
}

TEST(Maps, FaultsNameTheirLineAndCause) {
    const auto objects = [](const std::string& content) {
        return tmx(1, 1, "<objectgroup><object>" + content + "</object></objectgroup>");
    };
    std::string empty_layers;
    for (int count = 0; count < 9; ++count) {
        empty_layers += "<layer/>";
    }
    const Files expected{
        {tmx(2, 2, tileset() + tile_layer({1, 1, 1})), ":2: error: this does not hold the 4 cells"},
        {tmx(1, 1, tileset() + tile_layer({1, 1}, {"zstd"})), ":2: error: this does not hold"},
        {tmx(1, 1, tileset() + tile_layer({257})), ":2: error: this uses tile 256 of \"stone\""},
        {tmx(1, 1, "<tileset firstgid='1' source='x.tsx'/>" + tile_layer({1})),
         ":2: error: the tileset \"x.tsx\" is not in the project"},
        {objects(property("key", "object", "7")), ":2: error: \"key\" refers to object 7"},
        {objects(property("tune", "file", "x.wav")), R"(:2: error: "tune" names "x.wav")"},
        {tmx(4097, 1, ""), ":1: error: the map has 4097×1 cells"},
        {tmx(4096, 4096, empty_layers), ":1: error: the layers have more than"},
        {"<map orientation='round'/>", ":1: error: Kiln does not know the orientation \"round\""},
        {"<map orientation='oblique' width='1' height='1' tilewidth='8' tileheight='8' skewx='8' "
         "skewy='8'/>",
         ":1: error: the map is skewed so far"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]>" + tmx(1, 1, ""), ":1: error: the file has a DOCTYPE"},
        {"<!DOCTYPE map [<!ATTLIST map a (b|c) 'b'>]>" + tmx(1, 1, ""),
         ":1: error: the file has a DOCTYPE"},
        {"<!DOCTYPE map SYSTEM 'map.dtd'>" + objects("<text>&a;</text>"),
         ":2: error: the file is damaged"},
        {R"({"hero": 1})", ":1: error: this is not a map from Tiled"}};
    const Project project(kRaw, with_tiles({}));
    for (const auto& [source, message] : expected) {
        project.write_source("a.tmx", source);
        EXPECT_THAT(project.run({"kiln", "build"}).errors, HasSubstr("assets/a.tmx" + message));
    }
}

}  // namespace
}  // namespace kiln::testing
