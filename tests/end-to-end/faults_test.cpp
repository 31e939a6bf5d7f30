// What a build survives.
#include <gmock/gmock.h>

#include <future>

#include "tests/end-to-end/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

void damage_all_in(const Project& project, const std::string& folder) {
    for (auto [name, content] : project.files(folder)) {
        content[content.size() / 2] ^= 1;
        project.write(folder + "/" += name, content);
    }
}

TEST(Faults, ACrashOrAHangCostsOnlyItsOwnAsset) {
    Project project(kRaw + "[build]\ntime-limit = 2");
    for (const char* name : {"a", "b-crashes", "c-chatters", "d-hangs", "e-quits", "f"}) {
        project.write_source(std::string(name) + ".tga", tga(noise(1)));
    }
    project.replace_texture_converter(KILN_FAULTY_CONVERTER);
    const Build build = project.build({"--keep-going", "-j", "1"});
    EXPECT_THAT(build.faults,
                ElementsAre("converter-failed b-crashes.tga", "converter-timeout d-hangs.tga",
                            "converter-failed e-quits.tga"));
    EXPECT_THAT(build.messages, HasSubstr("Segmentation fault"));
    for (const char* name : {"a", "c-chatters", "f"}) {
        EXPECT_EQ(project.picture(name).pixels, noise(1).pixels);
    }
    project.remove("assets/d-hangs.tga");
    EXPECT_THAT(project.build().converted,
                ElementsAre("assets/b-crashes.tga", "assets/e-quits.tga"));
}

TEST(Faults, ASourceSavedDuringItsStepPoisonsNothing) {
    Project project(kRaw, {{"is-saved.tga", tga(noise(1))}});
    project.write("next.tga", tga(noise(2)));
    project.replace_texture_converter(KILN_FAULTY_CONVERTER);
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.picture("is-saved").pixels, noise(2).pixels);
    project.write_source("is-saved.tga", tga(noise(1)));
    project.build();
    EXPECT_EQ(project.picture("is-saved").pixels, noise(1).pixels);
}

TEST(Faults, AFailedBuildKeepsTheLastGoodPacksUnlessToldToKeepGoing) {
    const Project project(kRaw, small_game());
    project.build();
    const Files good = project.files("out");
    project.write_source("ui/logo.png", png(noise(2)).substr(0, 60));
    project.write_source("walls/brick.tga", tga(noise(5)));
    for (int round = 0; round < 2; ++round) {
        EXPECT_THAT(project.build().faults, ElementsAre("file-unreadable ui/logo.png"));
        EXPECT_TRUE(project.files("out") == good);
    }
    EXPECT_EQ(project.build({"--keep-going"}).status, 1);
    EXPECT_EQ(project.picture("walls/brick").pixels, noise(5).pixels);
    EXPECT_EQ(project.picture("ui/logo").pixels[0], (formats::Pixel{255, 0, 255, 255}));
}

TEST(Faults, DamagedOutputIsFoundAndWrittenAgainWithoutConverting) {
    const Project project("", small_game());
    project.build();
    const Files good = project.files("out");
    damage_all_in(project, "out");
    EXPECT_EQ(project.run({"kiln", "verify"}).status, 1);
    EXPECT_THAT(project.build().converted, IsEmpty());
    EXPECT_TRUE(project.files("out") == good);
}

TEST(Faults, ARuinedStoreOrDatabaseCostsOnlyTime) {
    const Project project("", small_game());
    project.build();
    damage_all_in(project, ".kiln/store");
    project.write_source("strings/de.xml", sheet({{"Greeting", "Tag, <player>!"}}));
    project.remove("out");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_TRUE(project.files("out") == project.clean_output());

    project.write(".kiln/kiln.db", std::string(9999, 'x'));
    EXPECT_EQ(project.run({"kiln", "why", "de"}).status, 2);
    EXPECT_EQ(project.build().converted.size(), 4);
}

TEST(Faults, TwoBuildsAtOnceTakeTurns) {
    const Project project("", small_game());
    auto other = std::async(std::launch::async, [&] { return project.build(); });
    const Build one = project.build();
    EXPECT_EQ(one.converted.size() + other.get().converted.size(), 4);
    EXPECT_TRUE(project.files("out") == project.clean_output());
}

TEST(Faults, AKilledBuildIsFinishedByTheNext) {
    for (const char* seconds : {"0.02", "0.04", "0.06", "0.08", "0.1"}) {
        const Project project("", small_game());
        project.run(
            {"/usr/bin/timeout", "-s", "KILL", seconds, std::string(KILN_BIN) + "/kiln", "build"});
        EXPECT_THAT(project.build().faults, IsEmpty());
        EXPECT_TRUE(project.files("out") == project.clean_output());
    }
}

}  // namespace
}  // namespace kiln::testing
