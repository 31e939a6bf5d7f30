#include <gmock/gmock.h>

#include "pipeline/os/file.h"
#include "pipeline/os/windows/win32.h"
#include "tests/project/background_kiln.h"

namespace kiln::testing {
namespace {

namespace os = pipeline::os;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kIncluding = "[[rule]]\nmatch = '*.src'\ncommand = ['" KILN_STUDIO_TOOL
                               "', 'include', '{out}', '{depfile}', '{in}']";

TEST(Paths, HaveSlashesAndKeepTheirRoots) {
    EXPECT_EQ(os::normal_path(R"(c:\game\.\art\..\assets)"), "C:/game/assets");
    EXPECT_EQ(os::normal_path(R"(\\server\art\a\..\b)"), "//server/art/b");
    EXPECT_EQ(os::normal_path(R"(\\?\UNC\server\art)"), "//server/art");
    EXPECT_EQ(os::normal_path(R"(assets\..\..\secret)"), "../secret");
    EXPECT_EQ(os::normal_path("C:/.."), "C:/");
    for (const char* path : {"C:/a", "C:a", R"(\a)", "//server/art"}) {
        EXPECT_TRUE(os::is_absolute(path)) << path;
    }
    EXPECT_FALSE(os::is_absolute("assets/C:"));
}

TEST(Paths, ReachWindowsInTheirLongForm) {
    EXPECT_EQ(os::native_path("C:/game/ü.png"), LR"(\\?\C:\game\ü.png)");
    EXPECT_EQ(os::native_path("C:"), LR"(\\?\C:\)");
    EXPECT_EQ(os::native_path("//server/art/a/"), LR"(\\?\UNC\server\art\a)");
}

TEST(Paths, AreRelativeOnlyWithinOneDrive) {
    EXPECT_EQ(os::relative_path("Q:/game/assets/a.png", "q:/game/out"), "../assets/a.png");
    EXPECT_EQ(os::relative_path("Q:/game", "Q:/game"), ".");
    EXPECT_EQ(os::relative_path("Q:/art/a.png", "R:/art"), "Q:/art/a.png");
}

TEST(Paths, MayBeLongOrForeignOrThoseOfDevices) {
    const std::string folder(100, 'x');
    const Names names{folder + "/" + folder + "/" + folder + "/deep", "aux", "壁/стена"};
    const Project project(kRaw);
    for (const std::string& name : names) {
        os::write_file(project.path("assets/" + name + ".tga"), bytes_of(tga(noise(1))));
    }
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.names("texture"), names);
    EXPECT_EQ(project.image("壁/стена").pixels, noise(1).pixels);
}

TEST(Paths, OfPacksMayBeLong) {
    const Project project(kRaw, small_game());
    const std::string folder = project.path(std::string(150, 'x') + "/" + std::string(150, 'y'));
    project.build();
    for (const auto& [name, content] : project.files("out/desktop")) {
        os::write_file(folder + "/" += name, bytes_of(content));
    }
    std::array<Pack, 32> slots;
    EXPECT_EQ(MappedPacks(slots).open(folder), Error::kNone);
}

TEST(Paths, OfAProjectMayHoldWhatAShellOrNinjaWouldRead) {
    const Project outer;
    const std::string folder = "ゲーム & $x %PATH% (1)";
    outer.kiln({"init", folder});
    outer.kiln({"build", "-C", folder});
    EXPECT_EQ(outer.kiln({"text", "-C", folder, "de", "Greeting", "player=Åsa"}), "Hallo, Åsa!\n");
}

TEST(Paths, OfAProjectMayHave219CharactersAndNoMore) {
    const Project outer;
    const auto build_in_folder_of = [&](std::size_t length) {
        const std::string folder(length - outer.path("").size(), 'x');
        os::write_file(outer.path(folder + "/kiln.toml"), {});
        os::write_file(outer.path(folder + "/assets/a.tga"), bytes_of(tga(noise(1))));
        return outer.run({"kiln", "build", "-C", folder});
    };
    EXPECT_EQ(build_in_folder_of(219).status, 0);
    EXPECT_THAT(build_in_folder_of(220).errors, HasSubstr("more than 219 characters"));
}

TEST(Paths, InAPatternCannotStartWithADrive) {
    const Project project("ignore = ['C:/game/assets/old/**']", small_game());
    EXPECT_THAT(project.run({"kiln", "build"}).errors, HasSubstr("give the path under assets/"));
}

TEST(Paths, MayBeTypedWithBackslashes) {
    const Project project(kRaw, small_game());
    project.build();
    EXPECT_THAT(project.kiln({"why", R"(assets\walls\brick.tga)"}), HasSubstr("it was new"));
    project.kiln({"extract", R"(walls\brick)", "-o", R"(new\brick.png)"});
    EXPECT_TRUE(project.has("new/brick.png"));
}

TEST(Paths, InAnotherCaseStillProtectTheSources) {
    const Project project(kRaw, small_game());
    project.build();
    const Ran ran = project.run({"kiln", "extract", "walls/brick", "-o", R"(ASSETS\UI\Logo.PNG)"});
    EXPECT_THAT(ran.errors, HasSubstr("one of a project's sources"));
    EXPECT_EQ(project.read("assets/ui/logo.png"), png(noise(2)));
}

TEST(Paths, InAFolderWithTheHiddenAttributeAreSecretUnlessItIsAShare) {
    const Project user;
    user.write("AppData/key", "secret");
    ASSERT_TRUE(
        SetFileAttributesW(os::native_path(user.path("AppData")).c_str(), FILE_ATTRIBUTE_HIDDEN));
    const Project project(kIncluding, {{"a.src", user.path("AppData/key")}});
    EXPECT_THAT(project.build().messages, HasSubstr(R"(is hidden ("AppData"))"));
    user.write("AppData/.kiln-share", "");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("a"), "secret");
}

TEST(Paths, ThatChangeOnlyInCaseAreStillOneSourceToTheWatcher) {
    const Project project(kRaw, {{"a.tga", tga(noise(1))}});
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("1 source")) << watch.log();
    project.rename("assets/a.tga", "assets/b.tmp");
    project.rename("assets/b.tmp", "assets/A.tga");
    project.write_source("c.tga", tga(noise(2)));
    ASSERT_TRUE(watch.says("2 sources")) << watch.log();
    EXPECT_THAT(watch.log(), ::testing::Not(HasSubstr("name-collision")));
    EXPECT_THAT(project.names("texture"), ElementsAre("a", "c"));
}

TEST(Paths, OfADepfileMayHaveDrivesAndBackslashes) {
    const Project project(kIncluding, {{"a.src", "assets/common.inc"}, {"common.inc", "1"}});
    project.build();
    EXPECT_EQ(project.raw("a"), "1");
    EXPECT_THAT(project.kiln({"deps", "assets/a.src"}), HasSubstr("assets/common.inc\n"));
    project.write_source("common.inc", "2");
    project.build();
    EXPECT_EQ(project.raw("a"), "2");
}

TEST(Paths, OfADepfileAreRecordedInTheLetterCaseOfTheDisk) {
    const Project project(kIncluding,
                          {{"a.src", "assets/LIB/Common.INC"}, {"lib/common.inc", "1"}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.kiln({"deps", "assets/a.src"}), HasSubstr("assets/lib/common.inc\n"));
}

TEST(Paths, OfANewCacheMayStartWithADrive) {
    const Project project(kRaw, small_game());
    const Project server;
    const std::string cache = os::to_utf8(os::with_backslashes(server.path("new")));
    EXPECT_THAT(project.build({"--cache", cache}).faults, IsEmpty());
    EXPECT_FALSE(server.files("new").empty());
}

TEST(Paths, OfAnOuterBuildAreReadByNinja) {
    const Project project(kRaw, small_game());
    project.write("build.ninja", "rule kiln\n  command = " + project.program("kiln") +
                                     " build --stamp stamp --depfile stamp.d\n"
                                     "  depfile = stamp.d\n  restat = 1\nbuild stamp: kiln\n");
    const auto calls_kiln = [&] {
        return project.run({KILN_STUDIO_TOOL, "run", "ninja"}).out.find(" converted") !=
               std::string::npos;
    };
    EXPECT_TRUE(calls_kiln());
    EXPECT_FALSE(calls_kiln());
    project.write_source("walls/brick.tga", tga(noise(3)));
    EXPECT_TRUE(calls_kiln());
}

}  // namespace
}  // namespace kiln::testing
