// What a build survives.
#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <thread>

#include "tests/project/background_kiln.h"
#include "tests/project/project.h"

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
    project.replace_program("kiln-texture", KILN_FAULTY_CONVERTER);
    const Build build = project.build({"--keep-going", "-j", "1"});
    EXPECT_THAT(build.faults,
                ElementsAre("converter-failed b-crashes.tga", "converter-timeout d-hangs.tga",
                            "converter-failed e-quits.tga"));
    EXPECT_THAT(build.messages,
                HasSubstr(KILN_HAS_UNIX ? "Segmentation fault" : "Access violation"));
    for (const char* name : {"a", "c-chatters", "f"}) {
        EXPECT_EQ(project.image(name).pixels, noise(1).pixels);
    }
    project.remove("assets/d-hangs.tga");
    EXPECT_THAT(project.build().converted,
                ElementsAre("assets/b-crashes.tga", "assets/e-quits.tga"));
}

TEST(Faults, ASourceSavedDuringItsStepPoisonsNothing) {
    Project project(kRaw, {{"is-saved.tga", tga(noise(1))}});
    project.write("next.tga", tga(noise(2)));
    project.replace_program("kiln-texture", KILN_FAULTY_CONVERTER);
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.image("is-saved").pixels, noise(2).pixels);
    project.write_source("is-saved.tga", tga(noise(1)));
    project.build();
    EXPECT_EQ(project.image("is-saved").pixels, noise(1).pixels);
}

TEST(Faults, AFailedBuildKeepsTheLastGoodPacksUnlessToldToKeepGoing) {
    const Project project(kRaw, small_game());
    project.build();
    const Files good = project.output();
    project.write_source("ui/logo.png", png(noise(2)).substr(0, 60));
    project.write_source("walls/brick.tga", tga(noise(5)));
    for (int round = 0; round < 2; ++round) {
        EXPECT_THAT(project.build().faults, ElementsAre("file-unreadable ui/logo.png"));
        EXPECT_TRUE(project.output() == good);
    }
    EXPECT_EQ(project.build({"--keep-going"}).status, 1);
    EXPECT_EQ(project.image("walls/brick").pixels, noise(5).pixels);
    EXPECT_EQ(project.image("ui/logo").pixels[0], (formats::Pixel{255, 0, 255, 255}));
}

TEST(Faults, DamagedOutputIsFoundAndWrittenAgainWithoutConverting) {
    const Project project("", small_game());
    project.build();
    const Files good = project.output();
    damage_all_in(project, "out");
    EXPECT_EQ(project.run({"kiln", "verify"}).status, 1);
    EXPECT_THAT(project.build().converted, IsEmpty());
    EXPECT_TRUE(project.output() == good);
}

TEST(Faults, ARuinedStoreOrDatabaseCostsOnlyTime) {
    const Project project("", small_game());
    project.build();
    damage_all_in(project, ".kiln/store");
    project.write_source("strings/de.xml", sheet({{"Greeting", "Tag, <player>!"}}));
    project.remove("out");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_TRUE(project.output() == project.clean_output());

    project.write(".kiln/kiln.db", std::string(9999, 'x'));
    EXPECT_EQ(project.run({"kiln", "why", "de"}).status, 2);
    project.build();
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(Faults, OneWrongLetterInTheDatabaseCostsOnlyTime) {
    for (const std::string word : {"walls/brick", "nothing uses"}) {
        Files sources = small_game();
        sources["notes.txt"] = "x";
        const Project project("", sources);
        const Build first = project.build();
        std::string database = project.read(".kiln/kiln.db");
        ASSERT_THAT(database, HasSubstr(word));
        for (std::size_t at = 0; (at = database.find(word, at)) != std::string::npos;) {
            database[at] = 'x';
        }
        project.write(".kiln/kiln.db", database);
        EXPECT_EQ(project.build().messages, first.messages);
        project.remove("out");
        EXPECT_EQ(project.build().messages, first.messages);
        EXPECT_TRUE(project.output() == project.clean_output());
    }
}

TEST(Faults, AFullDiskFailsTheBuildAndLeavesTheLastGoodPacks) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project(kRaw, small_game());
    project.build();
    const Files good = project.output();
    for (const unsigned index : {1, 2, 3, 4}) {
        project.write_source("walls/" + std::to_string(index) + ".tga",
                             tga(noise(index, 256, 256)));
    }
    // In blocks of 512 bytes: no room for the database, for an object, and for the pack.
    for (const std::string blocks : {"1", "600", "2000"}) {
        const Ran ran =
            project.shell("(trap '' XFSZ; ulimit -f " + blocks + "; exec \"$0\" build) 2>&1");
        EXPECT_EQ(ran.status, 1);
        EXPECT_THAT(ran.out, ::testing::ContainsRegex("File too large|disk may be full"));
        EXPECT_TRUE(project.output() == good) << blocks;
    }
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(Faults, CtrlCStopsEveryChildAndKeepsFinishedWork) {
    KILN_SKIP_WITHOUT_UNIX();
    // The second of these to run starts a child of its own, and waits for as long as it may.
    const Project project(
        "[[rule]]\nmatch = '*.txt'\ncommand = ['sh', 'step.sh', '{in}', '{out}']\n",
        {{"a.txt", "a"}, {"b.txt", "b"}});
    project.write("step.sh", R"(
        if ! mkdir first && mkdir second; then
            exec 9>held && flock 9
            sleep 600 & touch waiting
            wait
        fi
        cp "$1" "$2")");
    BackgroundKiln build(project, {"build", "-j", "1"});
    ASSERT_TRUE(eventually([&] { return project.has("waiting"); }));
    EXPECT_EQ(build.interrupt().signal, SIGINT);
    EXPECT_EQ(project.shell("flock --wait 60 held true").status, 0) << "a child still runs";
    EXPECT_EQ(project.build().converted.size(), 1);
    EXPECT_EQ(project.raw("a") + project.raw("b"), "ab");
    EXPECT_FALSE(project.has(".kiln/jobs"));
}

TEST(Faults, TwoBuildsAtOnceTakeTurns) {
    const Project project("", small_game());
    auto other = std::async(std::launch::async, [&] { return project.build(); });
    const Build one = project.build();
    EXPECT_EQ(one.converted.size() + other.get().converted.size(), 4);
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(Faults, AKilledBuildIsFinishedByTheNext) {
    for (const int milliseconds : {20, 40, 60, 80, 100}) {
        const Project project("", small_game());
        BackgroundKiln build(project, {"build"});
        std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
        build.kill();
        EXPECT_THAT(project.build().faults, IsEmpty());
        EXPECT_TRUE(project.output() == project.clean_output());
    }
}

}  // namespace
}  // namespace kiln::testing
