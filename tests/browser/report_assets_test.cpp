// The pages that `kiln report` adds.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "tests/browser/browser.h"
#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kAssetsReport = "out/desktop/report.html";

Files textured_square() {
    return {{"square.obj",
             "mtllib square.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
             "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"},
            {"square.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd paint.tga\n"},
            {"paint.tga", tga(filled({255, 0, 0, 255}))},
            {"spare.tga", tga(noise(1))}};
}

/// Which channel is the strongest in the middle of the page's first picture.
std::string middle_colour(Browser& browser) {
    return browser.run(R"((async () => {
        const image = document.querySelector('img');
        await image.decode();
        const context = new OffscreenCanvas(9, 9).getContext('2d');
        context.drawImage(image, 0, 0, 9, 9);
        const pixel = [...context.getImageData(4, 4, 1, 1).data].slice(0, 3);
        return ['red', 'green', 'blue'].filter((_, channel) => pixel[channel] > 99).join();
    })())");
}

double difference(const formats::Image& a, const formats::Image& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.bytes().size(); ++at) {
        sum += std::pow(static_cast<int>(a.bytes()[at]) - static_cast<int>(b.bytes()[at]), 2);
    }
    return std::sqrt(sum / static_cast<double>(a.pixels.size() * 3));
}

TEST(AssetPages, GiveATexturesSizeMemoryAndCompressionError) {
    const formats::Image rock = noise(1, 64, 32);
    const Project project(
        "rule = [{match = 'rock.*', format = 'bc1', mips = false, compress = true},"
        "        {match = 'ui/*', atlas = 'icons', format = 'bc7'},"
        "        {match = 'flat.*', format = 'rgba8'}]",
        {{"rock.tga", tga(rock)}, {"ui/a.tga", tga(noise(2))}, {"flat.tga", tga(noise(3, 2, 2))}});
    project.build();
    Browser browser;
    browser.open(project.path(kAssetsReport) + "#textures");
    EXPECT_THAT(browser.texts("main"), ElementsAre(HasSubstr("run kiln report")));

    EXPECT_EQ(project.kiln({"report", "--no-open"}), project.path(kAssetsReport) + "\n");
    browser.open(project.path(kAssetsReport) + "#textures?order=By+name");
    const std::string error = fmt::format("{:.1f} of 255", difference(rock, project.image("rock")));
    EXPECT_THAT(
        browser.texts(".cards li"),
        ElementsAre(
            HasSubstr("Memory 20 bytes Loss None"), AllOf(StartsWith("icons"), HasSubstr(" dB)")),
            StartsWith("rock Size 64 × 32 Format bc1 Mip levels 1 Memory 1.02 kB Loss " + error)));
}

TEST(AssetPages, DrawASceneWithItsTexturesOfToday) {
    const Project project("", textured_square());
    Browser browser;
    for (const auto& [name, colour] :
         {std::pair("red", formats::Pixel{255, 0, 0, 255}), {"blue", {0, 0, 255, 255}}}) {
        project.write_source("paint.tga", tga(filled(colour)));
        project.build();
        project.kiln({"report", "--no-open"});
        browser.open(project.path(kAssetsReport) + "#scenes");
        EXPECT_EQ(middle_colour(browser), name);
    }
    EXPECT_THAT(browser.texts(".cards li"),
                ElementsAre(AllOf(StartsWith("square Triangles 2"), HasSubstr("Textures paint"))));
}

TEST(AssetPages, TellWhatUsesAnAssetAndWhatNothingUsesAfterAFailedBuildToo) {
    const Project project("", textured_square());
    project.write_source("broken.tga", "?");
    EXPECT_EQ(project.build().status, 1);
    project.kiln({"report", "--no-open"});
    Browser browser;
    browser.open(project.path(kAssetsReport) + "#assets?name=paint");
    EXPECT_THAT(browser.texts("td:last-child"), ElementsAre("assets/square.obj"));
    browser.open(project.path(kAssetsReport) + "#textures?search=broken");
    EXPECT_THAT(browser.texts(".cards li"),
                ElementsAre(HasSubstr("A stand-in for assets/broken.tga")));
    browser.open(project.path(kAssetsReport) + "#assets?use=nothing&order=By+name");
    EXPECT_THAT(browser.texts("td:first-child"), ElementsAre("broken", "spare", "square"));
}

TEST(AssetPages, MakeEachImageOnce) {
    const Project project("", textured_square());
    project.build();
    project.kiln({"report", "--no-open"});
    const std::string first = project.read(kAssetsReport);
    project.remove(".kiln/store");
    project.kiln({"report", "--no-open"});
    EXPECT_EQ(project.read(kAssetsReport), first);
}

TEST(AssetPages, SurviveADamagedCacheAndASourceThatHasChanged) {
    const Project project("rule = [{match = '*', format = 'bc7'}]", {{"rock.tga", tga(noise(1))}});
    EXPECT_THAT(project.run({"kiln", "report"}).errors, HasSubstr("run `kiln build` first"));
    project.build();
    project.write(".kiln/previews/previews.db", std::string(5000, 'x'));
    Browser browser;
    for (const auto& [seed, error] : {std::pair(2, "Not measured"), {1, " dB)"}}) {
        project.write_source("rock.tga", tga(noise(seed)));
        project.kiln({"report", "--no-open"});
        browser.open(project.path(kAssetsReport) + "#textures");
        EXPECT_THAT(browser.texts(".cards li"), ElementsAre(HasSubstr(error)));
    }
}

}  // namespace
}  // namespace kiln::testing
