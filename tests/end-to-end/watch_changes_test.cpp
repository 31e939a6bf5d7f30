// `kiln watch` scans and plans only what a change touches, and still ends where a clean build does.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "tests/project/background_kiln.h"

namespace kiln::testing {
namespace {

namespace fs = std::filesystem;

/// Waits until the watcher's packs and diagnostics are those of a clean build.
::testing::AssertionResult comes_to_a_clean_build(const Project& project, BackgroundKiln& watch) {
    const auto faults_in = [](const std::string& log) {
        const std::size_t start = log.rfind(R"("diagnostics")");
        return log.substr(start, log.find('\n', start) - start);
    };
    const Project clean(project.read("kiln.toml"), project.files("assets"));
    const std::string wanted =
        faults_in(clean.run({"kiln", "build", "--json", "--keep-going"}).out);
    if (eventually([&] {
            return project.output() == clean.output() && faults_in(watch.log()) == wanted;
        })) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "wanted " << wanted << "\n" << watch.log();
}

/// Writes or removes one of the files that depend on one another in each way that steps can.
std::string change_any_file(const Project& project, std::mt19937& random) {
    const auto one_of = [&](const Words& words) { return words[random() % words.size()]; };
    const std::string image = tga(noise(static_cast<unsigned>(random() % 3), 8, 8));
    const std::string greeting = sheet({{"Greeting", one_of({"Hi", "Hello", "Hi <nobody>"})}});
    const Files files{
        {"ui/a.tga", image},
        {"ui/deep/b.tga", image},
        {"art/paint.tga", one_of({image, image, "broken"})},
        {"art/paint.png", png(noise(4, 8, 8))},
        {"art/paint.mip1.tga", tga(noise(5, 4, 4))},
        {"props/paint.tga", image},
        {"props/crate.obj",
         "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"},
        {"props/m.mtl", "newmtl m\n" + one_of({"map_Kd", "norm"}) + " C:/art/paint.tga\n"},
        {"strings/en.xml", greeting},
        {"strings/de.xml", greeting},
        {"tables/icons.csv", "Id,Icon\nid,sprite\nboss," + one_of({"ui/a", "ui/deep/b"})},
        {"notes.txt", "x"}};
    const auto& [name, content] =
        *std::next(files.begin(), static_cast<int>(random() % files.size()));
    if (random() % 4 != 0) {
        project.write_source(name, content);
        return "write " + name;
    }
    const std::string gone = random() % 3 == 0 ? name.substr(0, name.find('/')) : name;
    project.remove("assets/" + gone);
    return "remove " + gone;
}

TEST(WatchChanges, GiveACleanBuildAsFilesComeAndGoAtRandom) {
    const Project project(
        kRaw + "[[rule]]\nmatch = 'ui/**'\natlas = 'ui'\n[[rule]]\nmatch = 'b.tga'\nmips = false",
        {{"logo.tga", tga(noise(9))}});
    BackgroundKiln watch(project, {"watch", "--json"});
    ASSERT_TRUE(watch.says("\"diagnostics\""));
    const char* seed = std::getenv("KILN_SEEDS");
    std::mt19937 random(seed != nullptr ? std::stoi(seed) : 1);
    std::string changes;
    for (int round = 0; round < 30; ++round) {
        for (std::size_t count = 1 + random() % 2; count > 0; --count) {
            changes += change_any_file(project, random) + "\n";
        }
        ASSERT_TRUE(comes_to_a_clean_build(project, watch)) << changes;
    }
    watch.interrupt();
    EXPECT_THAT(project.build({"--keep-going"}).converted, ::testing::IsEmpty());
}

// A hard link from outside the project changes a source without an event, so only a scan sees it.
TEST(WatchChanges, OfANewFileAStringOrASpriteScanNothingElse) {
    const Project project(kRaw + "[[rule]]\nmatch = 'ui/**'\natlas = 'ui'", small_game());
    fs::create_hard_link(project.path("assets/walls/brick.tga"), project.path("unseen"));
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("4 converted"));
    const formats::Image brick = project.image("walls/brick");
    std::ofstream(project.path("unseen")) << tga(noise(20));

    const Files saves{{"walls/new.tga", tga(noise(21))},
                      {"strings/de.xml", sheet({{"Greeting", "Tag, <player>!"}})},
                      {"ui/logo.png", png(noise(22))}};
    for (const auto& [name, content] : saves) {
        project.write_source(name, content);
        ASSERT_TRUE(watch.says(" converted")) << watch.log();
        EXPECT_EQ(project.image("walls/brick").pixels, brick.pixels) << name;
    }
    EXPECT_TRUE(project.names("texture").contains("walls/new"));
}

class WatchEitherWay : public ::testing::TestWithParam<Words> {};

INSTANTIATE_TEST_SUITE_P(ByEventsAndPolling, WatchEitherWay,
                         ::testing::Values(Words{"watch", "--json"},
                                           Words{"watch", "--json", "--poll"}));

TEST_P(WatchEitherWay, SeesAnIgnoredFolderOfSideFilesReplaced) {
    const Project project("ignore = 'heights/**'",
                          {{"valley.terrain", "highest = 4\nheightmap = 'heights/valley.r16'"},
                           {"heights/valley.r16", std::string(128, 'a')}});
    project.write("delivery/valley.r16", std::string(128, 'b'));
    BackgroundKiln watch(project, GetParam());
    ASSERT_TRUE(watch.says("\"diagnostics\""));
    project.rename("assets/heights", "old");
    project.rename("delivery", "assets/heights");
    EXPECT_TRUE(comes_to_a_clean_build(project, watch));
}

TEST_P(WatchEitherWay, SeesTheTargetsOfLinksGoAndComeBack) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project(kRaw, {{"logo.tga", tga(noise(1))}});
    project.write("share/art/wall.tga", tga(noise(2)));
    project.write("share/door.tga", tga(noise(3)));
    fs::create_symlink(project.path("share/art"), project.path("assets/art"));
    fs::create_symlink("../share/door.tga", project.path("assets/door.tga"));
    BackgroundKiln watch(project, GetParam());
    ASSERT_TRUE(watch.says("3 converted"));

    project.rename("share", "away");
    ASSERT_TRUE(watch.says("2 errors")) << watch.log();
    project.write("away/door.tga", tga(noise(4)));
    project.rename("away", "share");
    const auto shows = [&](const std::string& name, unsigned seed) {
        return eventually([&] {
            return project.names("texture").contains(name) &&
                   project.image(name).pixels == noise(seed).pixels;
        });
    };
    ASSERT_TRUE(watch.says("is up to date")) << watch.log();
    EXPECT_TRUE(shows("door", 4));
    project.write("share/art/wall.tga", tga(noise(5)));
    EXPECT_TRUE(shows("art/wall", 5));
}

TEST(WatchChanges, FollowALinkWhoseWayLeadsThroughAnotherLink) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project(kRaw, {{"logo.tga", tga(noise(1))}});
    project.write("share/v2/art/wall.tga", tga(noise(2)));
    fs::create_symlink("v2", project.path("share/current"));
    fs::create_symlink("../share/current/art", project.path("assets/art"));
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("2 converted"));
    project.rename("share/v2", "share/away");
    ASSERT_TRUE(watch.says("1 error")) << watch.log();
    project.rename("share/away", "share/v2");
    EXPECT_TRUE(watch.says("is up to date")) << watch.log();
}

TEST(WatchChanges, SeeALinkGoThatAStepLookedForInVain) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project("", {{"t.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}});
    fs::create_symlink("nowhere", project.path("assets/m.mtl"));
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("1 error"));
    project.remove("assets/m.mtl");
    EXPECT_TRUE(watch.says("is up to date")) << watch.log();
}

TEST(WatchChanges, TryAFailedCommandAgain) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project(kRaw + R"([[rule]]
        match = '*.txt'
        command = ['sh', '-c', 'test -e license && cp "$0" "$1"', '{in}', '{out}'])",
                          {{"note.txt", "text"}, {"wall.tga", tga(noise(1))}});
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("1 error"));
    project.write("license", "");
    project.write_source("wall.tga", tga(noise(2)));
    ASSERT_TRUE(watch.says("is up to date")) << watch.log();
    EXPECT_EQ(project.raw("note"), "text");
}

}  // namespace
}  // namespace kiln::testing
