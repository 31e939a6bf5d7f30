// Cube maps, arrays, packed channels, sprite sheets, and sources that are textures already.
#include <algorithm>
#include <array>

#include "kiln/sprite.h"
#include "tests/support/painting.h"
#include "tests/textures/texture_project.h"

namespace kiln::testing {
namespace {

Pixel shade(std::size_t value) {
    const auto byte = static_cast<std::uint8_t>(value);
    return {byte, byte, byte, 255};
}

Image layer_of(const Project& project, const std::string& name, std::size_t layer, int mip = 0) {
    return project.image(name, {"--layer", std::to_string(layer), "--mip", std::to_string(mip)});
}

Pixel middle_of(const Image& image) { return image.row(image.height / 2)[image.width / 2]; }

TEST(CubeMaps, APanoramaHasMinusZInItsMiddleAndPlusYOnTop) {
    // From its left edge, a panorama shows +Z, -X, -Z, +X and +Z again.
    const Image panorama = drawn(64, 32, [](std::uint32_t x, std::uint32_t y) {
        constexpr std::array kAround{4, 1, 5, 0, 4};
        const int pole = y < 16 ? 2 : 3;
        return shade(std::size_t{40} * (y < 8 || y >= 24 ? pole : kAround[(x + 8) / 16]));
    });
    const Project project(kRaw + "shape = 'cube'", {{"sky_top.png", png(panorama)}});
    const OpenBuild built(project);
    const auto sky = built.get<Texture>("sky_top");
    EXPECT_EQ(sky.shape(), TextureShape::kCube);
    EXPECT_EQ(size_of(sky), std::pair(16, 16));
    EXPECT_EQ(sky.mip_count(), 5);
    for (std::size_t face = 0; face < kCubeFaces; ++face) {
        EXPECT_EQ(middle_of(layer_of(project, "sky_top", face)), shade(40 * face));
    }
}

TEST(CubeMaps, SixFilesAStripAndACrossGiveTheSameFaces) {
    const auto face = [](std::size_t index) {
        return painting(static_cast<unsigned>(index), 8, 8);
    };
    const auto sheet_of = [&](std::uint32_t columns, const std::vector<std::size_t>& faces) {
        return drawn(columns * 8, static_cast<std::uint32_t>(faces.size()) / columns * 8,
                     [&](std::uint32_t x, std::uint32_t y) {
                         return face(faces[y / 8 * columns + x / 8]).row(y % 8)[x % 8];
                     });
    };
    const Project project(kRaw + "shape = 'cube'",
                          {{"strip.png", png(sheet_of(6, {0, 1, 2, 3, 4, 5}))},
                           {"cross.png", png(sheet_of(4, {9, 2, 9, 9, 1, 4, 0, 5, 9, 3, 9, 9}))}});
    for (std::size_t index = 0; const char* word : {"px", "negx", "top", "down", "Front", "nz"}) {
        project.write_source(std::string("room/") + word + ".png", png(face(index++)));
    }
    EXPECT_THAT(project.build().faults, IsEmpty());
    ASSERT_THAT(project.names("texture"), ElementsAre("cross", "room", "strip"));
    for (const char* name : {"cross", "room", "strip"}) {
        EXPECT_EQ(project.image(name).pixels, sheet_of(1, {0, 1, 2, 3, 4, 5}).pixels) << name;
    }
    project.remove("assets/room/top.png");
    project.write_source("strip.png", png(noise(1, 10, 8)));
    const Build build = project.build();
    EXPECT_THAT(build.messages, HasSubstr("lacks its face py"));
    EXPECT_THAT(build.messages, HasSubstr("is 10×8, and a cube map needs"));
}

TEST(CubeMaps, MipsReachAcrossTheEdges) {
    const Image strip =
        drawn(8, 48, [](std::uint32_t /*x*/, std::uint32_t y) { return shade(y < 8 ? 0 : 255); });
    const Project project(kRaw + "shape = 'cube'", {{"a.png", png(strip)}});
    project.build();
    const Image dark = layer_of(project, "a", 0, 1);
    EXPECT_EQ(middle_of(dark), shade(0));
    EXPECT_GT(dark.row(2)[0].red, 30);
}

TEST(CubeMaps, AnEvenSkyLightsEverySurfaceAlike) {
    const Project project(rule("shape = 'cube'\nprefilter = true\nharmonics = true"),
                          {{"sky.hdr", radiance(126, 63, 2)}});
    const OpenBuild built(project);
    const auto sky = built.get<Texture>("sky");
    EXPECT_EQ(sky.format(), PixelFormat::kBc6h);
    EXPECT_TRUE(sky.is_prefiltered());
    EXPECT_EQ(size_of(sky), std::pair(32, 32));
    EXPECT_EQ(sky.mip(sky.mip_count() - 1).width, 8);
    EXPECT_NEAR(sky.diffuse_light({0, 1, 0}).x, 4, 0.02);
    EXPECT_NEAR(sky.diffuse_light({0.6F, 0, -0.8F}).z, 4, 0.02);
}

TEST(Arrays, ComeFromNumberedFilesAStripOrAGrid) {
    const Image strip = drawn(4, 12, [](std::uint32_t /*x*/, std::uint32_t y) {
        return shade(std::size_t{y} / 4 * 100);
    });
    const Project project(kRaw + "shape = 'array'\n" + rule("grid = [4, 6]", "cells.*"),
                          {{"ground10.png", png(filled(shade(200), 4, 4))},
                           {"ground2.png", png(filled(shade(100), 4, 4))},
                           {"ground1.tga", tga(filled(shade(0), 4, 4))},
                           {"strip.png", png(strip)},
                           {"cells.png", png(strip)}});
    const OpenBuild built(project);
    for (const char* name : {"ground", "strip"}) {
        EXPECT_EQ(built.get<Texture>(name).shape(), TextureShape::kArray);
        EXPECT_EQ(project.image(name).pixels, strip.pixels);
        EXPECT_THAT(project.image(name, {"--mip", "2"}).pixels,
                    ElementsAre(shade(0), shade(100), shade(200)));
    }
    EXPECT_EQ(built.get<Texture>("cells").layer_count(), 2);
    EXPECT_THAT(project.run({"kiln", "extract", "cells", "-o", "a.png", "--layer", "2"}).errors,
                HasSubstr("is 1"));
    project.write_source("ground3.png", png(noise(1)));
    EXPECT_THAT(project.build().faults, ElementsAre("file-unreadable ground3.png"));
}

TEST(Channels, OfSeveralImagesBecomeOneTexture) {
    const Project project(
        kRaw + "channels = ['_ao', '1 - _gloss', '_metal.g or 0']\nchannels-suffix = '_orm'",
        {{"rock_ao_2k.png", png(filled(shade(10), 4, 4))},
         {"rock_gloss_2k.png", png(filled(shade(55)))},
         {"tin_AO.png", png(filled(shade(1)))},
         {"tin_gloss.tga", tga(filled(shade(2)))},
         {"tin_metal.png", png(filled({0, 77, 0, 255}))},
         {"tin_aorta.png", png(noise(1))},
         {"worn_metal_diff_2k.png", png(noise(1))}});
    const OpenBuild built(project);
    ASSERT_THAT(project.names("texture"),
                ElementsAre("rock_orm_2k", "tin_aorta", "tin_orm", "worn_metal_diff_2k"));
    EXPECT_EQ(project.image("rock_orm_2k").pixels, filled({10, 200, 0, 255}).pixels);
    EXPECT_EQ(project.image("tin_orm").pixels, filled({1, 253, 77, 255}).pixels);
    EXPECT_EQ(built.get<Texture>("tin_orm").usage(), TextureUsage::kData);
    project.remove("assets/tin_AO.png");
    EXPECT_THAT(project.build().messages, HasSubstr("lacks its _ao image"));
    project.write("kiln.toml", rule("channels = ['_ao.x']"));
    EXPECT_THAT(project.run({"kiln", "build"}).errors, HasSubstr("channels cannot hold"));
}

TEST(Channels, ThatTwoFilesGiveAreAnErrorThatNamesBoth) {
    const Project project(rule("channels = ['_ao', '_rough']"),
                          {{"rock_ao.png", png(filled(shade(10)))},
                           {"rock_ao.tga", tga(filled(shade(20)))},
                           {"rock_rough.png", png(filled(shade(30)))}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("file-unreadable rock_ao.tga"));
    EXPECT_THAT(build.messages, HasSubstr("assets/rock_ao.png has the same place"));
}

TEST(Channels, AColorImageKeepsItsMeaningAndGainsAlpha) {
    const Project project(
        kRaw + "channels = ['_col.r', '_col.g', '_col.b', '_opacity']\nchannels-suffix = '_col'",
        {{"leaf_col.png", png(filled({10, 200, 30, 255}))},
         {"leaf_opacity.png", png(filled(shade(99)))}});
    EXPECT_TRUE(OpenBuild(project).get<Texture>("leaf_col").is_srgb());
    EXPECT_EQ(project.image("leaf_col").pixels[0], (Pixel{10, 200, 30, 99}));
}

/// Three cells of 4×6 in each of two rows, 1 pixel from the edge and 2 apart. The third and the
/// last are clear.
Image sprite_sheet() {
    return drawn(18, 16, [](std::uint32_t x, std::uint32_t y) {
        const bool is_inside = x > 0 && y > 0 && (x - 1) % 6 < 4 && (y - 1) % 8 < 6 && x < 12;
        return is_inside ? shade(std::size_t{x} / 6 * 10 + std::size_t{y} / 8 * 100) : Pixel();
    });
}

TEST(SpriteSheets, AreCutByTheirGridInATextureOrAnAtlas) {
    const Project project(
        rule("grid = [4, 6]\ngrid-margin = 1\ngrid-spacing = 2\ngrid-rows = ['idle', 'walk']") +
            rule("atlas = 'all'", "b.*"),
        {{"a.png", png(sprite_sheet())}, {"b.png", png(sprite_sheet())}});
    const OpenBuild built(project);
    EXPECT_THAT(project.build().faults, IsEmpty());
    for (const auto& [name, texture] :
         {std::pair<std::string, std::string>("a", "a"), {"b", "all"}}) {
        EXPECT_EQ(built.get<Sprite>(name).frames().size(), 5);
        EXPECT_EQ(built.get<Sprite>(name + ":idle").frames().size(), 2);
        const SpriteFrame frame = built.get<Sprite>(name + ":walk").frame_at(0.15F);
        EXPECT_EQ(frame.texture, TextureId(texture));
        EXPECT_EQ(frame.size, (Vec2{4, 6}));
        const Image page = project.image(texture);
        const auto left = static_cast<std::size_t>(
            std::lround(frame.least_uv.x * static_cast<float>(page.width)));
        const auto top = static_cast<std::size_t>(
            std::lround(frame.least_uv.y * static_cast<float>(page.height)));
        EXPECT_EQ(page.row(top)[left], shade(110));
        EXPECT_EQ(page.row(top + 5)[left + 3], shade(110));
    }
}

TEST(SpriteSheets, AGridThatDoesNotFitIsReported) {
    const Project project(rule("grid = [6, 6]"),
                          {{"small.png", png(noise(1, 4, 4))}, {"wide.png", png(noise(1, 8, 6))}});
    EXPECT_THAT(project.build().faults,
                ElementsAre("file-unreadable small.png", "texture-incomplete wide.png"));
}

/// Returns the file that `kiln extract` makes of a painting under these settings.
std::string exported(const std::string& keys, const std::string& file, std::uint32_t height = 32,
                     std::uint32_t width = 32) {
    const Project project(rule(keys), {{"a.png", png(painting(1, width, height))}});
    project.build();
    project.kiln({"extract", "a", "-o", file});
    return project.read(file);
}

TEST(StoredTextures, KeepTheirBlocksWhereThePlatformTakesThem) {
    const Files files{{"flat.dds", exported("format = 'bc1'", "a.dds")},
                      {"cube.dds", exported("format = 'bc7'\nshape = 'cube'", "a.dds", 192)},
                      {"times.dds", exported("format = 'bc3'\npremultiply = true", "a.dds")},
                      {"array.ktx2", exported("format = 'bc5'\nshape = 'array'", "a.ktx2", 64)}};
    const Project project("", files);
    const OpenBuild built(project);
    for (const auto& [file, content] : files) {
        project.kiln({"extract", file.substr(0, file.find('.')), "-o", file});
        EXPECT_TRUE(project.read(file) == content) << file;
    }
    EXPECT_TRUE(built.get<Texture>("times").is_premultiplied());
    const OpenBuild mobile(project, "mobile");
    EXPECT_EQ(mobile.get<Texture>("cube").shape(), TextureShape::kCube);
    EXPECT_TRUE(is_astc(mobile.get<Texture>("cube").format()) ||
                mobile.get<Texture>("cube").format() == PixelFormat::kRgba8);
}

TEST(StoredTextures, GainMissingMipsAndLoseThosePastTheMaximumSize) {
    const std::string bare = exported("format = 'bc1'\nmips = false", "a.dds");
    const std::string whole = exported("format = 'bc1'", "a.dds");
    const Project project(rule("max-size = 16", "small.*"),
                          {{"bare.dds", bare}, {"small.dds", whole}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("bare").mip_count(), 6);
    EXPECT_TRUE(text_of(built.get<Texture>("bare").mip(0).bytes) == bare.substr(128, 512));
    EXPECT_TRUE(text_of(built.get<Texture>("small").mip(0).bytes) == whole.substr(128 + 512, 128));
    EXPECT_EQ(source_size_of(built.get<Texture>("small")), std::pair(32, 32));
}

TEST(StoredTextures, AreColorIfAMaterialSaysSoWhateverTheirHeaderDeclares) {
    const Project project("", {{"wall.dds", exported("format = 'bc7'\nusage = 'data'", "a.dds")}});
    EXPECT_FALSE(OpenBuild(project).get<Texture>("wall").is_srgb());
    project.write_source("wall.mtl", "newmtl m\nmap_Kd wall.dds\n");
    project.write_source(
        "wall.obj",
        "mtllib wall.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    EXPECT_TRUE(OpenBuild(project).get<Texture>("wall").is_srgb());
}

TEST(StoredTextures, WarnOfTheirOtherLayersOnlyWhereThoseAreLeftOut) {
    const std::string array = exported("format = 'bc7'\nshape = 'array'", "a.dds", 64);
    const Project project(rule("atlas = 'all'", "sprite.*"),
                          {{"ground_normal.dds", array}, {"sprite.dds", array}});
    EXPECT_THAT(project.build().faults, ElementsAre("texture-incomplete sprite.dds"));
    EXPECT_EQ(OpenBuild(project).get<Texture>("ground_normal").layer_count(), 2);
}

TEST(StoredTextures, KeepTheirLayersAndTheirSizeAsTheyGainMips) {
    const Project project(
        rule("format = 'auto-astc'"),
        {{"tall.ktx2", exported("format = 'rgba8'\nshape = 'array'\ngrid = [32, 64]\nmips = false",
                                "a.ktx2", 64)},
         {"cube.ktx2",
          exported("format = 'astc5x5'\nshape = 'cube'\nmips = false", "a.ktx2", 150, 25)}});
    const OpenBuild built(project);
    EXPECT_EQ(size_of(built.get<Texture>("tall")), std::pair(32, 64));
    EXPECT_EQ(size_of(built.get<Texture>("cube")), std::pair(25, 25));
}

TEST(StoredTextures, GiveWayToTheFramesOfAnAnimation) {
    const std::string stored = exported("", "a.dds");
    const Project project(rule("frames = true"), {{"walk1.png", png(noise(1))},
                                                  {"walk2.png", png(noise(2))},
                                                  {"walk01.dds", stored},
                                                  {"walk.dds", stored}});
    EXPECT_THAT(project.build().faults, ::testing::UnorderedElementsAre(
                                            "file-shadowed walk.dds", "file-shadowed walk01.dds"));
    EXPECT_EQ(OpenBuild(project).get<Sprite>("walk").frames()[0].texture, TextureId("walk1"));
}

TEST(StoredTextures, NeverFailAProjectThatBuiltWithoutThem) {
    const Project project(rule("format = 'bc1'"),
                          {{"a.png", png(filled(shade(9)))},
                           {"a.dds", exported("", "a.dds")},
                           {"a.mip1.dds", exported("", "a.dds")},
                           {"bad.webp", "RIFF"},
                           {"cut.ktx2", exported("", "a.ktx2").substr(0, 200)},
                           {"empty.dds", ""}});
    const Build build = project.build();
    EXPECT_EQ(build.status, 0);
    EXPECT_THAT(build.faults,
                ::testing::UnorderedElementsAre("file-shadowed a.dds", "file-unused a.mip1.dds",
                                                "file-unused bad.webp", "file-unused cut.ktx2",
                                                "file-unused empty.dds"));
    EXPECT_THAT(project.names("texture"), ElementsAre("a"));
}

}  // namespace
}  // namespace kiln::testing
