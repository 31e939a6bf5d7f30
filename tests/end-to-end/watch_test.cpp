// Hot reload: `kiln watch`, and a game that follows it.
#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "kiln/texture.h"
#include "tests/project/background_kiln.h"
#include "tests/support/tiled_samples.h"

namespace kiln::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

bool catches_up(const Project& project) {
    const Files wanted = project.clean_output();
    return eventually([&] { return project.output() == wanted; });
}

class Watch : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(watch.says("4 converted")) << watch.log(); }

    Project project{"ignore = '*.log'\n" + kRaw, small_game()};
    BackgroundKiln watch{project, {"watch"}};
};

TEST_F(Watch, ConvertsOnlyTheSavedFileAndLeavesNothingForTheNextBuild) {
    project.write_source("walls/brick.tga", tga(noise(7)));
    ASSERT_TRUE(watch.says("4 sources, 1 converted"));
    EXPECT_EQ(project.image("walls/brick").pixels, noise(7).pixels);
    EXPECT_TRUE(project.output() == project.clean_output());
    EXPECT_THAT(project.build().converted, IsEmpty());
}

TEST_F(Watch, RefusesASourceThatBecomesALinkToAHiddenFile) {
    KILN_SKIP_WITHOUT_UNIX();
    project.write(".keys/code.tga", tga(noise(7)));
    project.shell("ln -s ../../.keys/code.tga link && mv link assets/walls/brick.tga");
    ASSERT_TRUE(watch.says("this link leads into the hidden folder")) << watch.log();
    EXPECT_NE(project.image("walls/brick").pixels, noise(7).pixels);
}

TEST_F(Watch, FollowsEditorsThatSaveByRenaming) {
    project.write_source("ui/.logo.png.part", png(noise(7)));
    project.rename("assets/ui/.logo.png.part", "assets/ui/logo.png");
    EXPECT_TRUE(catches_up(project));

    project.rename("assets/ui/logo.png", "assets/ui/logo.png~");
    project.write_source("ui/logo.png", png(noise(8)));
    project.remove("assets/ui/logo.png~");
    EXPECT_TRUE(catches_up(project));
}

TEST_F(Watch, FollowsAFolderThatIsDroppedInRenamedAndRemoved) {
    KILN_SKIP_WITHOUT_UNIX();  // Wine reports a renamed folder under its old name.
    project.write("pile/deep/a.tga", tga(noise(7)));
    project.rename("pile", "assets/pile");
    EXPECT_TRUE(catches_up(project));
    project.rename("assets/pile", "assets/heap");
    EXPECT_TRUE(catches_up(project));
    project.write_source("heap/deep/a.tga", tga(noise(8)));
    EXPECT_TRUE(catches_up(project));
    project.remove("assets/heap");
    EXPECT_TRUE(catches_up(project));
}

TEST_F(Watch, WaitsForAFileThatIsStillBeingCopied) {
    const std::string whole = png(noise(7, 64, 64));
    std::ofstream copy(project.path("assets/ui/logo.png"), std::ios::binary);
    copy << whole.substr(0, 100) << std::flush;
    std::this_thread::sleep_for(400ms);
    copy << whole.substr(100);
    copy.close();
    ASSERT_TRUE(watch.says("1 converted"));
    EXPECT_THAT(watch.log(), Not(HasSubstr("error")));
    EXPECT_EQ(project.image("ui/logo").pixels, noise(7, 64, 64).pixels);
}

TEST_F(Watch, NamesAFileForWhichItWaitsLong) {
    std::ofstream copy(project.path("assets/ui/logo.png"));
    EXPECT_TRUE(eventually([&] {
        copy << "." << std::flush;
        return watch.log().find("Waiting for assets/ui/logo.png") != std::string::npos;
    }));
}

TEST_F(Watch, DoesNotWaitForAnIgnoredOrUnusedFileThatIsAlwaysBeingWritten) {
    std::ofstream log(project.path("assets/render.log"));
    std::ofstream unused(project.path("assets/render.trace"));
    log << "started" << std::flush;
    project.write_source("walls/brick.tga", tga(noise(7)));
    const Files wanted = project.clean_output();
    EXPECT_TRUE(eventually([&] {
        log << "." << std::flush;
        unused << "." << std::flush;
        return project.output() == wanted;
    }));
}

TEST_F(Watch, SurvivesFaultsInSourcesAndSettings) {
    project.write_source("ui/logo.png", "junk");
    EXPECT_TRUE(watch.says("[file-unreadable]"));
    EXPECT_TRUE(catches_up(project));
    project.write("kiln.toml", "\n[[rule");
    EXPECT_TRUE(watch.says("kiln.toml:2"));
    project.write_source("ui/logo.png", png(noise(7)));
    project.write("kiln.toml", "[[rule]]\nmatch = '**'\nformat = 'bc1'");
    EXPECT_TRUE(catches_up(project));
}

TEST_F(Watch, SurvivesOtherBuildsAndTheLossOfAllItsState) {
    KILN_SKIP_WITHOUT_UNIX();  // Windows refuses to clean under a watcher.
    project.kiln({"build", "--pseudo"});
    project.write_source("walls/brick.tga", tga(noise(7)));
    EXPECT_TRUE(catches_up(project));
    project.kiln({"clean", "--all"});
    project.write_source("walls/brick.tga", tga(noise(8)));
    EXPECT_TRUE(catches_up(project));
}

TEST_F(Watch, PublishesSetsThatAGameTakesWhenItChooses) {
    const std::string folder = project.path("out/desktop");
    const auto first_byte = [](const MappedPacks& build) {
        const Mip mip = build.packs().get(TextureId("walls/brick"))->mip(0);
        return mip.bytes.empty() ? -1 : std::to_integer<int>(mip.bytes[0]);
    };
    std::array<std::array<Pack, 8>, 2> slots;
    MappedPacks in_use(slots[0]);
    ASSERT_EQ(in_use.open(folder), Error::kNone);
    EXPECT_FALSE(in_use.is_outdated(folder));
    const int before = first_byte(in_use);

    project.write_source("walls/brick.tga", tga(filled({77, 0, 0, 255})));
    ASSERT_TRUE(watch.says("1 converted"));
    EXPECT_TRUE(in_use.is_outdated(folder));
    EXPECT_EQ(first_byte(in_use), before) << "although its pack's file is gone";
    MappedPacks next(slots[1]);
    ASSERT_EQ(next.open(folder), Error::kNone);
    EXPECT_EQ(first_byte(next), 77);
    EXPECT_FALSE(next.is_outdated(folder));
}

TEST(WatchOf, AFailingCommandRunsItAgainWhenItsScriptIsFixed) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project("[[rule]]\nmatch = '*'\ncommand = ['sh', 'tools/make.sh', '{out}']",
                          {{"a.txt", "a"}});
    project.write("tools/make.sh", "exit 3");
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("1 error"));
    project.write("tools/make.sh", R"(printf fixed >"$1")");
    ASSERT_TRUE(watch.says("is up to date"));
    EXPECT_EQ(project.raw("a"), "fixed");
}

TEST(WatchOf, AProgramFollowsItsFolderItsRightsAndItsLink) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project("[[rule]]\nmatch = '*'\ncommand = ['tools/make', '{out}']",
                          {{"a.txt", "a"}});
    project.write("common/make", "#!/bin/sh\nprintf 1 >\"$1\"\n");
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("is not a program here"));
    project.shell("mkdir tools && ln -s ../common/make tools");
    ASSERT_TRUE(watch.says("is not a program here")) << watch.log();
    project.shell("chmod +x common/make");
    ASSERT_TRUE(watch.says("is up to date")) << watch.log();
    project.shell(R"(echo 'printf 2 >>"$1"' >>common/make)");
    ASSERT_TRUE(watch.says("1 converted")) << watch.log();
    EXPECT_EQ(project.raw("a"), "12");
}

TEST(WatchOf, AnIgnoredFileThatBrokeACommandRunsItAgainWhenItIsFixed) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project(
        "ignore = '*.inc'\n[[rule]]\nmatch = '*'\ncommand = ['sh', 'x.sh', '{out}', '{depfile}']",
        {{"a.txt", "a"}, {"x.inc", "good"}});
    project.write("x.sh", R"(grep good assets/x.inc >"$1" && echo 'o: assets/x.inc' >"$2")");
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("is up to date"));
    project.write_source("x.inc", "bad");
    ASSERT_TRUE(watch.says("1 error"));
    project.write_source("x.inc", "good again");
    ASSERT_TRUE(watch.says("is up to date"));
    EXPECT_EQ(project.raw("a"), "good again\n");
}

TEST(WatchOf, AFailingCommandDoesNotTakeItsTemporaryFileForAnEdit) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project("[[rule]]\nmatch = '*'\ncommand = ['sh', 'x.sh', './tmp', '/dev/null']",
                          {{"a.txt", "a"}});
    project.write("x.sh", R"(printf . >>runs; echo | tee "$1" >"$2"; rm "$1"; exit 1)");
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("1 error"));
    project.write_source("a.txt", "b");
    ASSERT_TRUE(watch.says("1 error"));
    std::this_thread::sleep_for(1s);
    EXPECT_LE(project.read("runs").size(), 3) << "the script's date may cost one more";
}

TEST(WatchOf, AHiddenFileAndAChainOfLinksThatACommandNamesFollowsThem) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project(
        "[[rule]]\nmatch = '*'\ncommand = ['sort', 'assets/.cfg', 'first', '-o', '{out}']",
        {{"a.txt", "a"}, {".cfg", "a\n"}});
    project.shell("mkdir in; echo 1 >in/one; echo 2 >in/two; ln -s one in/mid; ln -s in/mid first");
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("is up to date"));
    project.write_source(".cfg", "b\n");
    ASSERT_TRUE(watch.says("1 converted"));
    project.shell("ln -sfn two in/mid");
    ASSERT_TRUE(watch.says("1 converted"));
    EXPECT_EQ(project.raw("a"), "2\nb\n");
}

TEST(WatchOf, AScriptMissesNoEditDuringTheFirstBuild) {
    KILN_SKIP_WITHOUT_UNIX();
    // The second step to run stands in for the user, and edits the script of the first.
    const Project project(
        "[[rule]]\nmatch = 'a.txt'\ncommand = ['sh', 'a.sh', '{out}']\n"
        "[[rule]]\nmatch = 'b.txt'\ncommand = ['sh', 'b.sh', '{out}']\n",
        {{"a.txt", "a"}, {"b.txt", "b"}});
    for (const std::string name : {"a", "b"}) {
        const std::string other = name == "a" ? "b.sh" : "a.sh";
        project.write(name + ".sh", R"(printf old >"$1"; mkdir first || mv new.sh )" + other);
    }
    project.write("new.sh", R"(printf new >"$1")");
    BackgroundKiln watch(project, {"watch", "-j", "1"});
    ASSERT_TRUE(watch.says("2 converted") && watch.says("1 converted")) << watch.log();
    EXPECT_EQ((Names{project.raw("a"), project.raw("b")}), (Names{"old", "new"}));
}

TEST(WatchOf, AMapFindsANewTiledProjectBesideTheSettings) {
    const std::string map = tmx(1, 1, R"(<properties>
        <property name="a" type="class" propertytype="Body"/></properties>)");
    for (const Words& command : {Words{"watch"}, Words{"watch", "--poll"}}) {
        const Project project("", {{"levels/a.tmx", map}});
        BackgroundKiln watch(project, command);
        ASSERT_TRUE(watch.says("1 converted, 1 warning")) << watch.log();
        project.write("Game.Tiled-Project", R"({"propertyTypes": [{"type": "class", "name": "Body",
            "members": [{"name": "mass", "type": "float", "value": 1}]}]})");
        EXPECT_TRUE(watch.says("1 converted in")) << watch.log();
    }
}

TEST(WatchOf, AProjectWithALauncherConvertsASaveOnThisMachine) {
    const Project project("build.launcher = ['no-such-farm']\n" + kRaw, small_game());
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("4 converted")) << watch.log();
    project.write_source("walls/brick.tga", tga(noise(7)));
    ASSERT_TRUE(watch.says("4 sources, 1 converted")) << watch.log();
    EXPECT_EQ(project.image("walls/brick").pixels, noise(7).pixels);
}

TEST(WatchOf, AShareFindsEditsNewFilesAndRemovalsByPolling) {
    const Project project(kRaw, small_game());
    BackgroundKiln watch(project, {"watch", "--poll"});
    ASSERT_TRUE(watch.says("4 converted"));
    project.write_source("walls/brick.tga", tga(noise(7)));
    project.write_source("new/a.tga", tga(noise(8)));
    project.remove("assets/ui");
    EXPECT_TRUE(catches_up(project));
}

}  // namespace
}  // namespace kiln::testing
