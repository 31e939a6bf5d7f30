// What rules make of images, as the loader gives it.
#include <gmock/gmock.h>

#include <algorithm>

#include "formats/bytes/buffer.h"
#include "kiln/localized.h"
#include "kiln/sprite.h"
#include "kiln/texture.h"
#include "tests/support/painting.h"
#include "tests/textures/texture_project.h"

namespace kiln::testing {
namespace {

/// An uncompressed Maya IFF of one tile, 2×2, whose lower row is red and whose upper is blue.
std::string maya_iff() {
    const std::string header = from_bytes({0, 0, 0, 2, 0, 0, 0, 2, 0, 1, 0, 1, 0, 0, 0, 3}) +
                               from_bytes({0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const std::string tile =
        from_bytes({0, 0, 0, 0, 0, 1, 0, 1}) +
        from_bytes({128, 0, 0, 255, 128, 0, 0, 255, 255, 255, 0, 0, 255, 255, 0, 0});
    const auto chunk = [](const std::string& name, const std::string& content) {
        return name + from_bytes({0, 0, 0, static_cast<int>(content.size())}) + content;
    };
    return chunk("FOR4",
                 "CIMG" + chunk("TBHD", header) + chunk("FOR4", "TBMP" + chunk("RGBA", tile)));
}

TEST(Textures, AMayaIffComesOutTopDownWithStraightAlpha) {
    const Project project(kRaw, {{"whole.iff", maya_iff()}, {"cut.iff", maya_iff().substr(0, 90)}});
    EXPECT_THAT(project.build({"--keep-going"}).faults, ElementsAre("file-unreadable cut.iff"));
    const formats::Image image = project.image("whole");
    EXPECT_EQ(image.row(0)[0], (formats::Pixel{0, 0, 255, 255}));
    EXPECT_EQ(image.row(1)[1], (formats::Pixel{255, 0, 0, 128}));
}

TEST(Textures, AreReadByContentAndPngAndTgaDoNotLoadOpenImageIo) {
    const Project project(
        "", {{"a.iff", png(noise(1))}, {"b.tga", tga(noise(2))}, {"c.iff", maya_iff()}});
    const auto libraries = [&](const std::string& file) {
        return project
            .run({"/usr/bin/env", "LD_DEBUG=libs", std::string(KILN_BIN) + "/kiln-texture", file,
                  "-o", "t.kpak", "--format", "rgba8"})
            .errors;
    };
    EXPECT_THAT(libraries("assets/c.iff"), HasSubstr("libOpenImageIO"));
    for (const char* file : {"assets/b.tga", "assets/a.iff"}) {
        EXPECT_THAT(libraries(file), ::testing::Not(HasSubstr("libOpenImageIO")));
    }
    EXPECT_EQ(project.image("a", {"--pack", "t.kpak"}).pixels, noise(1).pixels);
}

TEST(Textures, GetAFullChainOfMipsThatRoundDown) {
    const Project project(kRaw, {{"a.png", png(noise(1, 182, 242))}});
    project.build();
    const formats::Image third = project.image("a", {"--mip", "3"});
    EXPECT_EQ(std::pair(third.width, third.height), std::pair(22U, 30U));
    EXPECT_THAT(project.run({"kiln", "extract", "a", "-o", "a.png", "--mip", "8"}).errors,
                HasSubstr("is 7"));
}

TEST(Textures, FaultsNameTheirCause) {
    const Project project("rule = [{match = '*', format = 'bc1'}]",
                          {{"clear.png", png(filled({1, 2, 3, 4}))},
                           {"empty.png", ""},
                           {"lfs.png", "version https://git-lfs.github.com/spec/v1\n"},
                           {"old.iff", "FORM....ILBM"},
                           {"Twin.png", png(noise(1))},
                           {"twin.tga", tga(noise(1))}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("alpha-lost clear.png", "file-unreadable empty.png",
                                          "file-unreadable lfs.png", "file-unreadable old.iff",
                                          "name-collision twin.tga"));
    for (const char* cause : {"bc3", "is empty", "git lfs pull", "ILBM", "assets/Twin.png"}) {
        EXPECT_THAT(build.messages, HasSubstr(cause));
    }
}

TEST(Textures, ALargeOneIsTheSameOnAnyNumberOfThreadsAndWithLittleMemory) {
    const std::string large = tga(filled({1, 2, 3, 255}, 4096, 2048));
    const Project project(
        "build.memory-limit = 64",
        {{"a.tga", large}, {"b.tga", large}, {"c.png", png(painting(1, 700, 500))}});
    EXPECT_THAT(project.build({"-j", "4"}).faults, IsEmpty());
    EXPECT_EQ(project.output(), project.clean_output());
}

TEST(Textures, OnlyPixelsThatAreNormalsMakeANameANormalMap) {
    const Project project("", {{"rock_n.png", png(filled({128, 128, 255, 255}))},
                               {"button_normal.png", png(filled({255, 128, 128, 255}))},
                               {"tab_normal.png", png(filled({99, 102, 241, 255}))},
                               {"rock_n@de.png", png(filled({128, 128, 255, 255}))},
                               {"sky.png", png(filled({128, 128, 255, 255}))}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("rock_n").usage(), TextureUsage::kNormal);
    EXPECT_EQ(built.get<Texture>("button_normal").usage(), TextureUsage::kColor);
    EXPECT_EQ(built.get<Texture>("tab_normal").usage(), TextureUsage::kColor);
    EXPECT_EQ(built.get<Texture>("rock_n@de").usage(), TextureUsage::kNormal);
    EXPECT_EQ(built.get<Texture>("sky").usage(), TextureUsage::kColor);
}

TEST(Textures, APaintedLevelReplacesTheGeneratedOneForAsLongAsItIsThere) {
    const Project project(kRaw,
                          {{"rock.tga", tga(noise(1))}, {"Rock.MIP2.png", png(noise(2, 2, 2))}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.names("texture"), ElementsAre("rock"));
    EXPECT_EQ(project.image("rock", {"--mip", "2"}).pixels, noise(2, 2, 2).pixels);

    project.write_source("rock.mip1.png", png(noise(2, 3, 3)));
    project.write_source("gone.mip1.png", png(noise(2)));
    EXPECT_THAT(project.build().faults,
                ElementsAre("file-unused gone.mip1.png", "mip-misfit rock.mip1.png"));
    project.remove("assets/rock.mip1.png");
    project.remove("assets/Rock.MIP2.png");
    project.build();
    EXPECT_NE(project.image("rock", {"--mip", "2"}).pixels, noise(2, 2, 2).pixels);
}

TEST(Textures, ACutOutKeepsItsCoverage) {
    Image leaves = noise(1, 128, 128);
    std::ranges::for_each(leaves.pixels, [](Pixel& it) { it.alpha = it.red < 64 ? 255 : 0; });
    const Project project(kRaw + "alpha-test = 0.5", {{"a.png", png(leaves)}});
    project.build();
    const auto passes = [](Pixel it) { return it.alpha >= 128; };
    const auto count = std::ranges::count_if(project.image("a", {"--mip", "2"}).pixels, passes);
    EXPECT_NEAR(static_cast<double>(count), 256, 25);
}

TEST(Textures, AFenceThatBlursToOneAlphaKeepsItsCoverageToo) {
    Image fence = filled({90, 60, 30, 0}, 128, 128);
    for (std::size_t at = 0; at < fence.pixels.size(); at += 4) {
        fence.pixels[at].alpha = 255;
    }
    const Project project(kRaw + "alpha-test = 0.5\nwrap = true", {{"a.png", png(fence)}});
    project.build();
    const auto passes = [](Pixel it) { return it.alpha >= 128; };
    const auto count = std::ranges::count_if(project.image("a", {"--mip", "2"}).pixels, passes);
    EXPECT_NEAR(static_cast<double>(count), 256, 25);
}

TEST(Textures, APaletteHasThePaintedLevelsColorsAndARuleReachesEachLanguage) {
    const Project project(rule("format = 'palette8'", "sign.png"),
                          {{"sign@de.png", png(filled({255, 0, 0, 255}))},
                           {"sign.mip1@de.png", png(filled({0, 0, 255, 255}, 4, 4))}});
    EXPECT_EQ(OpenBuild(project).get<Texture>("sign@de").format(), PixelFormat::kPalette8);
    EXPECT_EQ(project.image("sign@de", {"--mip", "1"}).pixels[0], (Pixel{0, 0, 255, 255}));
}

TEST(Textures, ClearPixelsKeepTheirColorUnlessARuleBleedsOrPremultiplies) {
    const std::string file = png({2, 1, {{255, 255, 0, 128}, {0, 0, 99, 0}}});
    const Project project(
        kRaw + rule("bleed = true", "bled.*") + rule("premultiply = true", "times.*"),
        {{"kept.png", file}, {"bled.png", file}, {"times.png", file}});
    project.build();
    EXPECT_EQ(project.image("kept").pixels[1], (Pixel{0, 0, 99, 0}));
    EXPECT_EQ(project.image("bled").pixels[1], (Pixel{255, 255, 0, 0}));
    EXPECT_THAT(project.image("times").pixels, ElementsAre(Pixel{188, 188, 0, 128}, Pixel{}));
}

TEST(Textures, ValuesAboveOneNeedFloats) {
    const std::string sun =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" + from_bytes({128, 64, 32, 131});
    const Project project(kRaw, {{"sun.hdr", sun}});
    EXPECT_THAT(project.build().messages, HasSubstr("rgba16f"));
    project.write("kiln.toml", rule("format = 'rgba16f'"));
    const OpenBuild built(project);
    EXPECT_EQ(text_of(built.get<Texture>("sun").mip(0).bytes),
              from_bytes({0, 0x44, 0, 0x40, 0, 0x3c, 0, 0x3c}));
}

TEST(Textures, AThumbnailKeepsTheProportions) {
    const Project project("", {{"a.tga", tga(filled({9, 8, 7, 255}, 90, 30))}});
    project.kiln({"thumbnail", "assets/a.tga", "-o", "small.png", "-s", "12"});
    EXPECT_EQ(project.read("small.png"), png(filled({9, 8, 7, 255}, 12, 4)));
}

TEST(Textures, ALanguageGetsItsOwnImageAndIsToldIfItLacksOne) {
    const std::string row = sheet({{"A", "a"}});
    const Project project(rule("words = true", "sign*"), {{"sign.png", png(noise(1, 4))},
                                                          {"sign@DE.png", png(noise(1, 8))},
                                                          {"sign@pt_BR.png", png(noise(1, 12))},
                                                          {"strings/en.xml", row},
                                                          {"strings/de-AT.xml", row},
                                                          {"strings/fr.xml", row},
                                                          {"strings/pt-BR.xml", row}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("picture-untranslated sign.png"));
    EXPECT_THAT(build.messages, HasSubstr("add sign@fr.png"));
    const OpenBuild built(project);
    for (const auto& [language, width] :
         {std::pair("en", 4), {"fr", 4}, {"de-AT", 8}, {"pt-BR", 12}}) {
        const LocalizedPacks packs(built.packs(), built.manifest(), LanguageId(language));
        EXPECT_EQ(packs.get(TextureId("sign"))->width(), width) << language;
    }
}

/// The part of its page that a frame shows.
Image shown_by(const SpriteFrame& frame, const Image& page) {
    Image part = formats::make_image(static_cast<std::uint32_t>(frame.size.x),
                                     static_cast<std::uint32_t>(frame.size.y));
    const auto left = std::lround(frame.least_uv.x * static_cast<float>(page.width));
    const auto top = std::lround(frame.least_uv.y * static_cast<float>(page.height));
    for (std::uint32_t y = 0; y < part.height; ++y) {
        std::copy_n(&page.row(top + y)[left], part.width, part.row(y).begin());
    }
    return part;
}

TEST(Sprites, AnAtlasHoldsEachImageWholeOnAsManyPagesAsItTakes) {
    const auto icon = [](unsigned seed) {
        return noise(seed, 1 + seed * 7 % 40, 1 + seed * 11 % 30);
    };
    const Project project(kRaw + "atlas = 'ui'\nmax-size = 128");
    for (unsigned seed = 0; seed < 40; ++seed) {
        project.write_source("icon" + std::to_string(seed) + ".png", png(icon(seed)));
    }
    const OpenBuild built(project);
    ASSERT_THAT(project.names("texture"), ElementsAre("ui", "ui:2"));
    const std::array pages{project.image("ui"), project.image("ui:2")};
    for (unsigned seed = 0; seed < 40; ++seed) {
        const SpriteFrame frame = built.get<Sprite>("icon" + std::to_string(seed)).frame_at(0);
        EXPECT_EQ(shown_by(frame, pages[frame.texture == TextureId("ui") ? 0 : 1]).pixels,
                  icon(seed).pixels);
    }
    project.write("kiln.toml",
                  project.read("kiln.toml") + "\n" + rule("mips = false", "icon0.png"));
    EXPECT_THAT(project.build().faults, ElementsAre("atlas-conflict icon0.png"));
    EXPECT_THAT(project.build().messages, HasSubstr("differs in mips"));
}

TEST(Sprites, OneLargerThanAPageIsHalvedAndKeepsItsSize) {
    const Project project(kRaw + "atlas = 'ui'\nmax-size = 64",
                          {{"a.png", png(noise(1, 200, 80))}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Sprite>("a").frame_at(0).size, (Vec2{200, 80}));
    EXPECT_EQ(built.get<Texture>("ui").width(), 50 + 4);
}

TEST(Sprites, ALanguageTakesTheFramesThatItLacksFromThePlainOnes) {
    const std::string file = png(noise(1));
    const Project project(rule("frames = true"),
                          {{"go1.png", file}, {"go2.png", file}, {"go2@de.png", file}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Sprite>("go@de").frame_at(0.05F).texture, TextureId("go1"));
    EXPECT_EQ(built.get<Sprite>("go@de").frame_at(0.15F).texture, TextureId("go2@de"));
    project.write_source("go.png", file);
    EXPECT_THAT(project.build().faults, ElementsAre("name-collision go.png"));
}

TEST(Sprites, TrimmingKeepsThePlaceAboutTheHotSpot) {
    Image image = filled({}, 10, 20);
    image.row(15)[3] = {1, 2, 3, 255};
    const Project project(
        rule("atlas = 'all'\nhot-spot = 'bottom'") + rule("hot-spot = [1, 2]", "b.*"),
        {{"a.png", png(image)}, {"b.png", png(image)}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Sprite>("a").frame_at(0).size, (Vec2{1, 1}));
    EXPECT_EQ(built.get<Sprite>("a").frame_at(0).offset, (Vec2{-2, -5}));
    EXPECT_EQ(built.get<Sprite>("b").frame_at(0).offset, (Vec2{2, 13}));
}

TEST(Sprites, NumberedFramesPlayInTheOrderOfTheirNumbers) {
    const Project project(rule("frames = true") + rule("duration = 0.5\nflip = 'x'", "*10.png"),
                          {{"walk_10.png", png(noise(1))},
                           {"walk_2.png", png(noise(2))},
                           {"walk_01.png", png(noise(3))}});
    const OpenBuild built(project);
    const auto walk = built.get<Sprite>("walk");
    EXPECT_FLOAT_EQ(walk.duration(), 0.7F);
    EXPECT_EQ(walk.frame_at(0.15F).texture, TextureId("walk_2"));
    EXPECT_EQ(walk.frame_at(0.65F).flips_x, 1);
    EXPECT_EQ(walk.frame_at(0.75F).texture, TextureId("walk_01"));
}

}  // namespace
}  // namespace kiln::testing
