// What is rebuilt, and when.
#include <gmock/gmock.h>

#include <filesystem>
#include <thread>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Rebuild : public ::testing::Test {
protected:
    void SetUp() override {
        // Kiln trusts a file's stamp only once the clock has moved on from it.
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        ASSERT_EQ(project.build().converted.size(), 4);
    }

    Project project{kRaw, small_game()};
};

TEST_F(Rebuild, ConvertsNothingAndNeedsNoNinjaForTheSameContent) {
    KILN_SKIP_WITHOUT_UNIX();
    project.write_source("walls/brick.tga", tga(noise(1)));
    const Ran ran = project.run({"/usr/bin/env", "PATH=", KILN_BIN "/kiln", "build"});
    EXPECT_THAT(ran.errors, HasSubstr("4 sources, 0 converted"));
}

TEST_F(Rebuild, SeesAnEditThatKeepsTheSizeAndTheDate) {
    const std::string path = project.path("assets/walls/brick.tga");
    const fs::file_time_type date = fs::last_write_time(path);
    project.write_source("walls/brick.tga", tga(noise(3)));
    fs::last_write_time(path, date);
    EXPECT_THAT(project.build().converted, ElementsAre("assets/walls/brick.tga"));
    EXPECT_EQ(project.image("walls/brick").pixels, noise(3).pixels);
}

TEST_F(Rebuild, TakesAnUndoneEditFromTheStore) {
    project.write_source("walls/brick.tga", tga(noise(3)));
    project.build();
    project.write_source("walls/brick.tga", tga(noise(1)));
    const Build build = project.build();
    EXPECT_THAT(build.converted, IsEmpty());
    EXPECT_THAT(build.restored, ElementsAre("assets/walls/brick.tga"));
    EXPECT_THAT(project.kiln({"why", "walls/brick"}), HasSubstr("restored"));
}

TEST_F(Rebuild, RewritesOnlyThePackThatChanged) {
    std::map<std::string, fs::file_time_type> dates;
    for (const fs::directory_entry& entry : fs::directory_iterator(project.path("out/desktop"))) {
        dates[entry.path().string()] = entry.last_write_time();
    }
    project.write_source("walls/brick.tga", tga(noise(3)));
    project.build();
    Words rewritten;
    for (const auto& [path, date] : dates) {
        if (!fs::exists(path) || fs::last_write_time(path) != date) {
            rewritten.push_back(fs::path(path).filename().string());
        }
    }
    EXPECT_THAT(rewritten,
                ElementsAre("kiln.manifest", "report.html", ::testing::StartsWith("walls-")));
}

TEST_F(Rebuild, LeavesTheHeaderAloneForATranslatorsEdit) {
    const std::string header = project.path("out/desktop/kiln_assets.h");
    const fs::file_time_type date = fs::last_write_time(header);
    project.write_source("strings/de.xml",
                         sheet({{"Greeting", "Einen schönen guten Tag, <player>!"}}));
    EXPECT_THAT(project.build().converted, ElementsAre("assets/strings/de.xml"));
    EXPECT_EQ(fs::last_write_time(header), date);
}

TEST_F(Rebuild, ConvertsOnlyWhatASettingAffectsAndSaysWhy) {
    project.write("kiln.toml", kRaw + "[[rule]]\nmatch = 'ui/*'\nmips = false\n");
    EXPECT_THAT(project.build().converted, ElementsAre("assets/ui/logo.png"));
    EXPECT_THAT(project.kiln({"why", "UI/Logo"}), HasSubstr("mips went from true to false"));
    EXPECT_THAT(project.kiln({"why", "assets/walls/brick.tga"}), HasSubstr("it was new"));
}

TEST_F(Rebuild, ConvertsAgainWithAnotherConverter) {
    project.replace_program("kiln-texture", KILN_FAULTY_CONVERTER);
    EXPECT_THAT(project.build().converted,
                ElementsAre("assets/ui/logo.png", "assets/walls/brick.tga"));
    EXPECT_THAT(project.kiln({"why", "ui/logo"}),
                HasSubstr("kiln-texture or one of its libraries"));
}

TEST_F(Rebuild, SharesStepsBetweenPlatformsAndKeepsTheirOutputsApart) {
    project.write("kiln.toml",
                  kRaw + "[[rule]]\nmatch = 'ui/*'\nplatform = 'mobile'\nformat = 'bc1'\n");
    EXPECT_THAT(project.build({"--platform", "mobile"}).converted,
                ElementsAre("assets/ui/logo.png"));
    EXPECT_THAT(project.build().converted, IsEmpty());
    EXPECT_EQ(project.image("ui/logo").pixels, noise(2).pixels);
    EXPECT_NE(project.image("ui/logo", {"--platform", "mobile"}).pixels, noise(2).pixels);
}

TEST_F(Rebuild, RepeatsWarningsUntilTheyAreFixed) {
    project.write_source("notes.txt", "x");
    project.write_source("strings/de.xml", sheet({}));
    for (int round = 0; round < 2; ++round) {
        EXPECT_THAT(project.build().faults,
                    ElementsAre("file-unused notes.txt", "text-missing strings/de.xml"));
    }
    EXPECT_EQ(project.build({"--strict"}).status, 1);
    project.write("kiln.toml", "ignore = '*.TXT'\n[severity.de]\ntext-missing = 'ignore'");
    EXPECT_EQ(project.build({"--strict"}).status, 0);
}

TEST_F(Rebuild, DeletesOldPacksButNoOneElsesFiles) {
    project.write("out/desktop/mine.kpak", "kept");
    project.remove("assets/ui");
    project.build();
    Files wanted = project.clean_output();
    wanted["desktop/mine.kpak"] = "kept";
    EXPECT_TRUE(project.output() == wanted);
}

TEST(Scan, TakesAnyFileName) {
    KILN_SKIP_WITHOUT_UNIX();  // Windows forbids several of these.
    const Names stems{"old wall (1)", "a$b#c",     "it's & \"x\"; $(touch y)", "a|b:c", "-n",
                      "壁",           "two\nlines"};
    Project project;
    Names wanted;
    for (const std::string& stem : stems) {
        project.write_source("My Art/" + stem + ".TGA", tga(noise(1)));
        wanted.insert("my art/" + stem);
    }
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.names("texture"), wanted);
}

TEST(Scan, PassesOverWhatEditorsLeaveAbout) {
    Project project;
    for (const char* name : {"strings/~$de.xlsx", "strings/.~lock.de.xml#", "._a.tga", "Thumbs.db",
                             "a.tga~", "scenes/incrementalSave/a.0001.fbx", ".git/a.png"}) {
        project.write_source(name, "junk");
    }
    EXPECT_THAT(project.build().faults, IsEmpty());
}

TEST(Scan, FollowsLinksAndNamesWhatItCannotRead) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project("", {{"bad\xff.tga", tga(noise(1))}});
    project.write("elsewhere/a.tga", tga(noise(1)));
    fs::create_directory_symlink("../elsewhere", project.path("assets/linked"));
    fs::create_directory_symlink(".", project.path("assets/loop"));
    fs::create_symlink("gone", project.path("assets/broken.png"));
    ASSERT_EQ(project.run({"/usr/bin/mkfifo", "assets/pipe.tga"}).status, 0);
    EXPECT_THAT(project.build({"--keep-going"}).faults,
                ElementsAre("file-unreadable bad\ufffd.tga", "file-unreadable broken.png",
                            "file-unreadable loop", "file-unreadable pipe.tga"));
    EXPECT_THAT(project.names("texture"), ElementsAre("broken", "linked/a", "pipe"));
}

}  // namespace
}  // namespace kiln::testing
