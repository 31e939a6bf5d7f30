// JSON, the classes of Tiled's project, and what is reported.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/bytes/buffer.h"
#include "kiln/tile_map.h"
#include "tests/project/project.h"
#include "tests/support/tiled_samples.h"

namespace kiln::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

const std::string kTilesImage = png(filled({1, 2, 3, 255}, 256, 256));

std::string tmj(const std::string& members) {
    return R"({"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, )" +
           members + "}";
}

std::string packed_map(const OpenBuild& built, const std::string& name) {
    return std::string(text_of(built.packs().find(Kind::kMap, hash_name(name))->bytes));
}

/// Returns each property as "name=value".
Words listed(const MapProperties& properties) {
    Words all;
    for (std::size_t index = 0; index < properties.size(); ++index) {
        const MapProperty it = properties.at(index);
        all.push_back(it.text.empty() ? fmt::format("{}={}", it.name, it.number)
                                      : fmt::format("{}={}", it.name, it.text));
    }
    return all;
}

TEST(JsonMaps, ArePackedAsTheSameMapInXmlIs) {
    const std::string xml = tmx(2, 1, R"(<tileset firstgid="1" source="stone.tsx"/>
        <group name="g" opacity="0.5"><layer name="csv"><data encoding="csv">1,2147483650</data></layer></group>
        <layer name="plain" visible="0"><data encoding="base64">AQAAAAIAAAA=</data></layer>
        <objectgroup name="o"><object id="1" template="chest.tx" x="3.5"/>
        <object id="2"><polyline points="0,0 -8,0.25"/></object><object id="3" width="4" height="2"><ellipse/></object>
        <object id="4"><text wrap="1">Hi</text></object></objectgroup>
        <imagelayer name="i" repeatx="1"><image source="tiles.png"/></imagelayer>)");
    const std::string json =
        tmj(R"("tilesets": [{"firstgid": 1, "source": "stone.tsj"}], "layers": [
        {"type": "group", "name": "g", "opacity": 0.5, "layers": [{"type": "tilelayer", "name": "csv", "data": [1, 2147483650]}]},
        {"type": "tilelayer", "name": "plain", "visible": false, "encoding": "base64", "compression": "", "data": "AQAAAAIAAAA="},
        {"type": "objectgroup", "name": "o", "objects": [{"id": 1, "template": "chest.tj", "x": 3.5},
         {"id": 2, "polyline": [{"x": 0, "y": 0}, {"x": -8, "y": 0.25}]}, {"id": 3, "width": 4, "height": 2, "ellipse": true},
         {"id": 4, "point": false, "text": {"text": "Hi", "wrap": true}}]},
        {"type": "imagelayer", "name": "i", "repeatx": true, "image": "tiles.png"}])");
    const std::string sheet = R"("tilewidth": 16, "tileheight": 16, "image": "tiles.png", )";
    const std::string details =
        R"("animation": [{"tileid": 5, "duration": 250}], "objectgroup": {"objects": [{"width": 8, "height": 8}]})";
    const Project project(
        kRaw + "[[rule]]\nmatch = 'old*map.json'\ntiled-map = true",
        {{"tiles.png", kTilesImage},
         {"xml.tmx", xml},
         {"json.tmj", "\xef\xbb\xbf\n" + json},
         {"old-map.json", std::string(json).replace(json.find("stone.tsj"), 9, "old.json")},
         {"stone.tsx",
          tileset("<tile id='1'>" + property("solid", "bool", "false") +
                  "<animation><frame tileid='5' duration='250'/></animation><objectgroup><object "
                  "width='8' height='8'/></objectgroup></tile>")},
         {"stone.tsj",
          "{" + sheet +
              R"("type": "tileset", "tiles": [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": false}], )" +
              details + "}]}"},
         {"old.json",
          "{" + sheet +
              R"("tileproperties": {"1": {"solid": false}}, "tilepropertytypes": {"1": {"solid": "bool"}}, "tiles": {"1": {)" +
              details + "}}}"},
         {"chest.tx",
          "<template><tileset firstgid='1' source='stone.tsx'/><object name='chest' "
          "gid='2'/></template>"},
         {"chest.tj",
          R"({"type": "template", "tileset": {"firstgid": 1, "source": "stone.tsj"}, "object": {"name": "chest", "gid": 2}})"}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    EXPECT_EQ(built.get<TileMap>("json").object_count(), 5);
    EXPECT_EQ(packed_map(built, "json"), packed_map(built, "xml"));
    // The template's tileset is another file than this map's, so its tile is packed twice.
    const auto old = built.get<TileMap>("old-map");
    const Tile tile = old.tile(old.layer(0).cell(1, 0).tile);
    EXPECT_TRUE(!tile.is_solid && tile.shape_count == 1 && tile.frames.size() == 1);
}

TEST(JsonMaps, NeverStopAProjectThatBuiltWithoutThem) {
    const std::string lost_file =
        R"("layers": [], "properties": [{"name": "tune", "type": "file", "value": "x.wav"}])";
    const Project project(
        "", {{"cut.tmj", "{\"layers\": ["},
             {"odd.tmj", tmj(R"("layers": [{"type": "tilelayer", "data": [1, -1]}])")},
             {"tune.tmj", tmj(lost_file)},
             {"both.tmj", tmj(R"("layers": [])")},
             {"both.tmx", tmx(7, 7, "")},
             {"data.json", tmj(R"("layers": [])")}});
    EXPECT_THAT(project.build().faults,
                UnorderedElementsAre("map-incomplete cut.tmj", "map-incomplete odd.tmj",
                                     "map-incomplete tune.tmj", "file-shadowed both.tmj",
                                     "file-unused data.json"));
    EXPECT_THAT(project.names("map"), UnorderedElementsAre("both", "tune"));
    EXPECT_EQ(OpenBuild(project).get<TileMap>("both").width(), 7);
}

TEST(JsonMaps, ThatARuleNamesMayLieBesideTheirTilesetsAndTemplates) {
    const Project project(
        "[[rule]]\nmatch = '*.json'\ntiled-map = true",
        {{"cave.json",
          tmj(R"("layers": [{"type": "objectgroup", "objects": [{"template": "chest.json"}]}])")},
         {"chest.json", R"({"type": "template", "object": {"name": "chest"}})"},
         {"stone.json", R"({"type": "tileset"})"},
         {"old.json", R"({"tilewidth": 16})"}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.names("map"), ElementsAre("cave"));

    project.write_source("scores.json", R"({"best": 9})");
    EXPECT_THAT(project.build({"--keep-going"}).faults, ElementsAre("file-unreadable scores.json"));
}

const std::string kClasses = R"({"propertyTypes": [
    {"type": "enum", "name": "Mood", "values": ["calm"]},
    {"type": "class", "name": "Body", "useAs": ["property"], "members": [
        {"name": "mass", "type": "float", "value": 1}, {"name": "tint", "type": "color", "value": "#ff000001"},
        {"name": "drag", "type": "float", "value": 0}]},
    {"type": "class", "name": "Wolf", "useAs": ["object", "tile"], "members": [
        {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 40}},
        {"name": "health", "type": "int", "value": 10}, {"name": "solid", "type": "bool", "value": false},
        {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"}]}]})";

TEST(MapClasses, GiveTheirDefaultsWhereNothingElseSetsAValue) {
    const std::string objects = R"(<objectgroup class="Wolf"><object gid="1"><properties>
        <property name="body" type="class" propertytype="Body"><properties>
        <property name="drag" type="float" value="0.5"/></properties></property></properties></object></objectgroup>)";
    const Project project(
        kRaw, {{"tiles.png", kTilesImage},
               {"levels/a.tmx", tmx(1, 1,
                                    tileset("<tile id='0' type='Wolf'>" +
                                            property("health", "int", "25") + "</tile>") +
                                        objects)}});
    project.write("game.tiled-project", kClasses);
    EXPECT_THAT(project.build().faults, IsEmpty());
    const OpenBuild built(project);
    const auto map = built.get<TileMap>("levels/a");
    EXPECT_THAT(listed(map.object(0).properties),
                ElementsAre("body.drag=0.5", "body.mass=40", "body.tint=4278190081", "health=25",
                            "mood=calm", "solid=0"));
    EXPECT_FALSE(map.tile(1).is_solid);
    EXPECT_EQ(map.layer(0).properties.size(), 0) << "a wolf is no class for layers";
}

TEST(MapClasses, ComeFromTheNearestProjectOrTheOneThatARuleNames) {
    const std::string typed =
        R"("layers": [], "properties": [{"name": "a", "type": "class", "propertytype": "Body", "value": {"tint": "#ff000002", "drag": 2}}])";
    const Project project("", {{"levels/a.tmj", tmj(typed)}, {"levels/plain.tmx", tmx(1, 1, "")}});
    const auto properties = [&] {
        return listed(OpenBuild(project).get<TileMap>("levels/a").properties());
    };
    EXPECT_THAT(project.build().messages,
                HasSubstr("the defaults of the class \"Body\" are left out"));

    project.write_source("Any Name.tiled-project", kClasses);
    const Build build = project.build();
    EXPECT_THAT(build.faults, IsEmpty());
    EXPECT_THAT(build.converted, ElementsAre("assets/levels/a.tmj"));
    EXPECT_THAT(properties(), ElementsAre("a.drag=2", "a.mass=1", "a.tint=4278190082"));
    EXPECT_EQ(OpenBuild(project).get<TileMap>("levels/a").properties().at(0).type,
              PropertyType::kFloat);

    project.write_source("levels/near.tiled-project", "{broken");
    EXPECT_THAT(project.build().faults,
                ::testing::Contains("map-incomplete levels/near.tiled-project"));

    project.write("design/all.tiled-project", kClasses);
    project.write("kiln.toml",
                  "[[rule]]\nmatch = '**'\ntiled-project = 'design/all.tiled-project'");
    EXPECT_THAT(properties(), ::testing::Contains("a.mass=1"));
}

TEST(MapClasses, ThatHoldThemselvesComeToAnEnd) {
    const Project project(
        "", {{"a.tmx", tmx(1, 1, "", "class='Loop'")},
             {"a.tiled-project",
              R"({"propertyTypes": [{"type": "class", "name": "Loop", "useAs": ["map"], "members": [
            {"name": "a", "type": "class", "propertyType": "Loop", "value": {}}, {"name": "b", "type": "int", "value": 1}]}]})"}});
    EXPECT_THAT(listed(OpenBuild(project).get<TileMap>("a").properties()), ElementsAre("b=1"));
}

TEST(MapClasses, ThatHoldNoValuesCountTowardTheLimitToo) {
    const std::string hollow = fmt::format(
        "<template><object><properties><property name='{}' "
        "type='class'/></properties></object></template>",
        std::string(1 << 20, 'a'));
    std::string objects;
    for (int count = 0; count < 600; ++count) {
        objects += "<object template='a.tx'/>";
    }
    const Project project(
        "", {{"a.tx", hollow}, {"a.tmx", tmx(1, 1, "<objectgroup>" + objects + "</objectgroup>")}});
    EXPECT_THAT(project.build({"--keep-going"}).messages, HasSubstr("take over 512 MB"));
}

TEST(MapLists, HoldAnyValuesAndReplaceAnInheritedListWhole) {
    const std::string loot = R"(<properties><property name="loot" type="list"><item value="key"/>
        <item type="list"><item type="object" value="7"/></item>
        <item type="class"><properties><property name="gold" type="int" value="5"/></properties></item></property></properties>)";
    const std::string less =
        R"(<properties><property name="loot" type="list"><item value="gem"/></property></properties>)";
    const Project project(
        "",
        {{"chest.tx", "<template><object>" + loot + "</object></template>"},
         {"a.tmx",
          tmx(1, 1,
              fmt::format("<group>{0}<objectgroup>{1}<object template='chest.tx'/>"
                          "<object id='7' template='chest.tx'>{1}</object></objectgroup></group>",
                          loot, less))}});
    const OpenBuild built(project);
    const auto map = built.get<TileMap>("a");
    const MapProperties chest = map.object(0).properties;
    EXPECT_THAT(listed(chest), ElementsAre("loot=3", "loot[0]=key", "loot[1]=1", "loot[1][0]=1",
                                           "loot[2].gold=5"));
    EXPECT_EQ(chest.find("loot")->type, PropertyType::kList);
    EXPECT_EQ(chest.find_item("Loot", 0)->text, "key");
    EXPECT_FALSE(chest.find_item("loot", 3));
    EXPECT_THAT(listed(map.object(1).properties), ElementsAre("loot=1", "loot[0]=gem"));
    EXPECT_THAT(listed(map.layer(0).properties), ElementsAre("loot=1", "loot[0]=gem"));
}

TEST(MapOmissions, WhatKilnHasNeverHeardOfIsReportedAndWhatServesTheEditorIsNot) {
    const std::string shapes =
        R"(<properties><property name="notes" type="file" value="lost.wav"/><property name="set" value="cave"/></properties>
        <wangsets><wangset name="a" anything="1"/></wangsets>
        <tile id="0" probability="2"><objectgroup><object><polygon points=""/></object></objectgroup></tile>)";
    const std::string layers = R"(<objectgroup locked="1" color="#ff0000" mode="glow">
        <object><star/></object><object><star/></object></objectgroup>)";
    const Project project(kRaw, {{"tiles.png", kTilesImage},
                                 {"a.tmx", tmx(1, 1,
                                               tileset(shapes) + tile_layer({1}) + layers +
                                                   property("script", "file", "../chest.lua"),
                                               "nextobjectid='9' gravity='2'")}});
    const Build build = project.build();
    EXPECT_EQ(build.faults.size(), 6);
    EXPECT_THAT(build.faults, Each(StartsWith("map-incomplete a.tmx")));
    for (const char* cause :
         {"\"gravity\" in this map", "\"star\" in this object", "the mode \"glow\"",
          "a collision shape is left out", "lost.wav", "chest.lua"}) {
        EXPECT_THAT(build.messages, HasSubstr(cause));
    }
    EXPECT_EQ(OpenBuild(project).get<TileMap>("a").tile(1).tileset_properties.find("set")->text,
              "cave");
}

TEST(MapImages, LoseTheirTransparentColor) {
    formats::Image image = filled({255, 0, 255, 255}, 256, 256);
    image.pixels[1] = {255, 0, 254, 255};
    std::string keyed = tileset();
    keyed.insert(keyed.find("source="), "trans='FF00ff' ");
    const Project project(
        "", {{"tiles.png", png(image)}, {"a.tmx", tmx(1, 1, keyed + tile_layer({1}))}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    const formats::Image packed = project.image("tiles");
    EXPECT_EQ(packed.pixels[0].alpha, 0);
    EXPECT_EQ(packed.pixels[1].alpha, 255);
}

}  // namespace
}  // namespace kiln::testing
