// What becomes of .terrain files, as the loader gives it.
#include "kiln/terrain.h"

#include <gmock/gmock.h>
#include <libdeflate.h>

#include "tests/project/project.h"
#include "tests/support/vectors.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kTree = sample_source("plants/reed.ma");
const std::string kHills = "columns = 70\nrows = 45\nhill-size = 16\nhighest = 20\n";

std::string big_endian(std::size_t number, int size) {
    std::string bytes;
    while (size-- > 0) {
        bytes += static_cast<char>(number >> (8 * size));
    }
    return bytes;
}

/// One row after another of 16-bit gray, which states a gamma as most programs' files do.
std::string gray_png(const std::vector<std::vector<int>>& rows) {
    std::string raw;
    for (const std::vector<int>& row : rows) {
        raw += '\0';
        for (const int height : row) {
            raw += big_endian(height, 2);
        }
    }
    std::string packed(raw.size() + 100, '\0');
    libdeflate_compressor* deflater = libdeflate_alloc_compressor(1);
    packed.resize(
        libdeflate_zlib_compress(deflater, raw.data(), raw.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(deflater);
    const auto chunk = [](const std::string& content) {
        const std::uint32_t sum = libdeflate_crc32(0, content.data(), content.size());
        return big_endian(content.size() - 4, 4) + content + big_endian(sum, 4);
    };
    const std::string size = big_endian(rows[0].size(), 4) + big_endian(rows.size(), 4);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR" + size + from_bytes({16, 0, 0, 0, 0})) +
           chunk("gAMA" + big_endian(45455, 4)) + chunk("IDAT" + packed) + chunk("IEND");
}

std::vector<float> heights_of(const Terrain& terrain) {
    std::vector<float> heights;
    for (std::uint32_t row = 0; row <= terrain.rows(); ++row) {
        for (std::uint32_t column = 0; column <= terrain.columns(); ++column) {
            heights.push_back(terrain.point(column, row).y);
        }
    }
    return heights;
}

TEST(Terrains, KeepAllSixteenBitsOfAHeightmapThatIsNotAlsoATexture) {
    const Project project(
        "ignore = ['**/*.height.png']",
        {{"land.terrain", "heightmap = 'maps\\land.height.png'\nhighest = 65535\nspacing = 2"},
         {"maps/land.height.png", gray_png({{0, 1, 257}, {30000, 65534, 65535}})}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.names("texture"), IsEmpty());
    EXPECT_THAT(heights_of(OpenBuild(project).get<Terrain>("land")),
                ElementsAre(0, 1, 257, 30000, 65534, 65535));
    EXPECT_EQ(OpenBuild(project).get<Terrain>("land").height(3, 0), 129);

    project.write_source("maps/land.height.png", gray_png({{7, 7}, {7, 7}}));
    EXPECT_EQ(OpenBuild(project).get<Terrain>("land").height(1, 1), 7);
}

TEST(Terrains, ARawHeightmapIsLittleEndianAndTheOtherOrderIsRefused) {
    std::string slope;
    for (std::size_t at = 0; at < std::size_t{65} * 65; ++at) {
        slope += big_endian(at % 65 * 100, 2);
    }
    const Project project(
        "", {{"land.terrain", "heightmap = 'land.r16'\nhighest = 655.35"}, {"land.r16", slope}});
    EXPECT_THAT(project.build().messages, HasSubstr("little-endian"));
    for (std::size_t at = 0; at < slope.size(); at += 2) {
        std::swap(slope[at], slope[at + 1]);
    }
    project.write_source("land.r16", slope);
    const OpenBuild built(project);
    EXPECT_NEAR(built.get<Terrain>("land").height(10.5F, 3), 10.5, 1e-4);
    EXPECT_THAT(built.get<Terrain>("land").normal(20, 20), is_near(normalized(Vec3{-1, 1, 0})));
}

TEST(Terrains, ASeedGivesTheSameGroundEachTimeFromLowestToHighest) {
    const Project project("", {{"a.terrain", kHills + "lowest = -5\nseed = 1"},
                               {"b.terrain", kHills + "lowest = -5\nseed = 2"}});
    const OpenBuild built(project);
    const std::vector<float> heights = heights_of(built.get<Terrain>("a"));
    EXPECT_EQ(heights.size(), 71 * 46);
    EXPECT_FLOAT_EQ(std::ranges::min(heights), -5);
    EXPECT_FLOAT_EQ(std::ranges::max(heights), 20);
    EXPECT_NE(heights, heights_of(built.get<Terrain>("b")));
    EXPECT_EQ(project.output(), project.clean_output());
}

TEST(Terrains, ATilingOneMeetsItselfAtItsEdges) {
    const Project project("", {{"a.terrain", kHills + "shape = 'tiling'"}});
    const OpenBuild built(project);
    const auto terrain = built.get<Terrain>("a");
    for (std::uint32_t at = 0; at <= 70; ++at) {
        ASSERT_EQ(terrain.point(at, 0).y, terrain.point(at, 45).y);
        ASSERT_EQ(terrain.point(0, at).y, terrain.point(70, at).y);
    }
}

TEST(Terrains, ThingsStandOnTheGroundInTheirChunksAndOutsideClearings) {
    const Project project("", {{"tree.ma", kTree}, {"a.terrain", kHills + R"(
        [[clearing]]
        name = "Old camp"
        x = 30
        z = 20
        radius = 8
        [[scatter]]
        scene = "Tree"
        apart = 2
        above = 4
        smallest = 0.5)"}});
    const OpenBuild built(project);
    const auto terrain = built.get<Terrain>("a");
    const Vec3 camp = terrain.find_clearing("old camp")->center;
    EXPECT_FLOAT_EQ(terrain.height(35, 17), camp.y);
    const Scatter trees = terrain.scatter(0);
    EXPECT_EQ(trees.scene, SceneId("tree"));
    std::size_t count = 0;
    for (std::size_t chunk = 0; chunk < terrain.chunk_count(); ++chunk) {
        for (const auto& [place, turn, scale] : trees.in_chunk(chunk)) {
            ASSERT_EQ(terrain.chunk_at(place.x, place.z), chunk);
            ASSERT_EQ(place.y, terrain.height(place.x, place.z));
            ASSERT_GE(length(Vec2{place.x - 30, place.z - 20}), 8);
            ASSERT_TRUE(place.y >= 4 && scale >= 0.5F && scale <= 1);
            ++count;
        }
    }
    EXPECT_EQ(count, trees.placements.size());
    EXPECT_GT(count, 100);
}

TEST(Terrains, FaultsNameTheirLineAndCause) {
    const std::string clearing = "[[clearing]]\nname = 'camp'\nx = 1\nz = 1\nradius = 1\n";
    const std::string scatter = "highest = 1\n[[scatter]]\nscene = 'tre'\n";
    const Files expected{
        {"seed = 1", ":1: error: a terrain needs \"highest\""},
        {"highest = 1\ncolumns = 8193", ":2: error: columns must be"},
        {"highest = 1\nspacing = 1e-60", ":2: error: spacing must be at least 0.001"},
        {"highest = 1\nheightmap = 'gone.png'", ":2: error: there is no heightmap \"gone.png\""},
        {"highest = 1\nheightmap = 'photo.png'", ":2: error: the heightmap \"photo.png\" cannot"},
        {"heightmap = 'photo.png'\nrows = 9", ":2: error: rows is for a terrain from a seed"},
        {scatter + "apart = 9", R"(:2: error: there is no scene "tre"; did you mean "tree"?)"},
        {scatter + "apart = 0.01", ":2: error: with this, up to 655360000 things"},
        {scatter + "apart = 9\nseed = 3", ":5: error: seed is for the whole terrain"},
        {"highest = 1\n" + clearing + clearing, ":7: error: another clearing has this name"}};
    const Project project("", {{"tree.ma", kTree}, {"photo.png", png(noise(1))}});
    for (const auto& [source, message] : expected) {
        project.write_source("a.terrain", source);
        EXPECT_THAT(project.run({"kiln", "build"}).errors, HasSubstr("assets/a.terrain" + message));
    }
}

}  // namespace
}  // namespace kiln::testing
