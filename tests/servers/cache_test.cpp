// What holds of a cache whether it is a folder or a server.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <future>

#include "pipeline/os/file.h"
#include "tests/servers/checkout.h"
#include "tests/support/nginx.h"

namespace kiln::testing {
namespace {

namespace fs = std::filesystem;
namespace os = pipeline::os;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Words files_below(const std::string& folder) {
    Words paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            paths.push_back(entry.path());
        }
    }
    return paths;
}

Build build_afresh(const Words& options) { return Project("", small_game()).build(options); }

/// Expects the right packs in spite of the cache, and gives the one warning.
std::string warning_about(const std::string& place, Words options = {}) {
    const Project project("", small_game());
    options.insert(options.end(), {"--cache", place, "--strict"});
    const Build build = project.build(options);
    EXPECT_EQ(build.status, 0);
    EXPECT_THAT(build.faults, ElementsAre(StartsWith("cache-unusable ")));
    EXPECT_EQ(project.output(), small_game_packs());
    return build.messages;
}

/// The cache is a folder, unless a server is started.
class Cache : public ::testing::Test {
protected:
    void start_server() { server_.emplace(); }

    std::string place() const { return server_ ? server_->url() : folder_.path(); }
    std::string root() const { return server_ ? server_->root() : folder_.path(); }
    Words options() const { return {"--cache", place()}; }

    /// Changes all that is below ac/ or cas/, and expects that to cost one warning, once.
    void expect_to_survive(const std::string& shelf, std::string (*damage)(std::string)) const {
        for (const std::string& path : files_below(root() + "/" + shelf)) {
            os::write_file(path, bytes_of(damage(std::string(text_of(os::read_file(path))))));
        }
        expect_one_warning_then_none();
    }

    void expect_one_warning_then_none() const {
        EXPECT_THAT(warning_about(place()), HasSubstr("damaged"));
        const Build later = build_afresh(options());
        EXPECT_THAT(later.faults, IsEmpty());
        EXPECT_THAT(later.converted, IsEmpty());
    }

private:
    os::TemporaryFolder folder_;
    std::optional<Nginx> server_;
};

class EachCache : public Cache, public ::testing::WithParamInterface<std::string> {
protected:
    EachCache() {
        if (GetParam() == "Nginx") {
            start_server();
        }
    }
};

INSTANTIATE_TEST_SUITE_P(In, EachCache, ::testing::Values("Folder", "Nginx"),
                         [](const auto& it) { return it.param; });

TEST_P(EachCache, GivesAFreshCheckoutTheSamePacksWithoutConverting) {
    EXPECT_EQ(build_afresh(options()).converted, small_game_sources());
    const Project fresh("", small_game());
    const Build build = fresh.build(options());
    EXPECT_THAT(build.faults, IsEmpty());
    EXPECT_THAT(build.converted, IsEmpty());
    EXPECT_EQ(build.restored, small_game_sources());
    EXPECT_EQ(fresh.output(), small_game_packs());
}

TEST_F(Cache, IsNotUsedForAnotherSourceOrSetting) {
    build_afresh(options());
    const Project other("rule = [{match = 'ui/**', mips = false}]", small_game());
    other.write_source("walls/brick.tga", tga(noise(9)));
    EXPECT_THAT(other.build(options()).converted,
                ElementsAre("assets/ui/logo.png", "assets/walls/brick.tga"));
}

TEST_P(EachCache, KeepsAResultForEachStateOfADiscoveredDependency) {
    const auto build_with_part = [&](const std::string& part) {
        const Project project(
            "rule = [{match = '*.txt', command = ['./join', '{out}', '{depfile}']}]",
            {{"a.txt", "whole"}});
        // The command lists the file by its absolute path, which in another checkout must not mean
        // this checkout's file.
        write_script(project, "join", R"(cp part "$1" && echo "out: $PWD/part" > "$2")");
        project.write("part", part);
        const Build build = project.build(options());
        project.kiln({"extract", "a", "-o", "a.bin"});
        EXPECT_EQ(project.read("a.bin"), part);
        return build.converted.size();
    };
    EXPECT_EQ(build_with_part("one"), 1);
    EXPECT_EQ(build_with_part("two"), 1);
    EXPECT_EQ(build_with_part("one"), 0);
    EXPECT_EQ(build_with_part("two"), 0);
}

TEST_F(Cache, RepeatsTheDiagnosticsOfWhatItRestores) {
    const Files sources{{"broken.png", "not a picture"}};
    const Build first = Project("", sources).build(options());
    const Build second = Project("", sources).build(options());
    EXPECT_THAT(second.converted, IsEmpty());
    EXPECT_THAT(second.faults, ElementsAre("file-unreadable broken.png"));
    EXPECT_EQ(second.messages, first.messages);
}

TEST_F(Cache, NeverTakesAnAccident) {
    const Project project("rule = [{match = '*', command = ['false', '{out}']}]", {{"a.txt", ""}});
    EXPECT_THAT(project.build(options()).faults, ElementsAre("command-failed a.txt"));
    project.remove(".kiln");
    EXPECT_THAT(project.build(options()).converted, ElementsAre("assets/a.txt"));
}

TEST_F(Cache, IsFilledByABuildThatHasNothingToConvert) {
    const Project warm("", small_game());
    warm.build();
    EXPECT_THAT(warm.build(options()).converted, IsEmpty());
    EXPECT_EQ(build_afresh(options()).restored, small_game_sources());
}

TEST_P(EachCache, GivesButTakesNothingWhenReadOnly) {
    build_afresh(options());
    const Words before = files_below(root());
    const Project reader("", small_game());
    reader.write_source("new.tga", tga(noise(3)));
    const Build build = reader.build({"--cache", place(), "--cache-read-only"});
    EXPECT_THAT(build.faults, IsEmpty());
    EXPECT_EQ(build.restored, small_game_sources());
    EXPECT_EQ(files_below(root()), before);
}

TEST_F(Cache, MayLoseAnyFileWithoutAWarning) {
    build_afresh(options());
    fs::remove_all(root() + "/cas");
    const Build build = build_afresh(options());
    EXPECT_THAT(build.faults, IsEmpty());
    EXPECT_EQ(build.converted, small_game_sources());
    EXPECT_THAT(build_afresh(options()).converted, IsEmpty());
}

std::string flipped(std::string bytes) {
    bytes[bytes.size() / 2] ^= 1;
    return bytes;
}

std::string truncated(std::string bytes) { return bytes.erase(bytes.size() / 2); }
std::string swollen(std::string bytes) { return bytes.append(2 << 20, 'x'); }

TEST_P(EachCache, FixesDamagedObjects) {
    build_afresh(options());
    for (const auto damage : {flipped, truncated, swollen}) {
        expect_to_survive("cas", damage);
    }
}

TEST_F(Cache, FixesDamagedRecords) {
    build_afresh(options());
    for (const auto damage : {flipped, truncated}) {
        expect_to_survive("ac", damage);
    }
}

TEST_F(Cache, RefusesSoundFilesUnderTheWrongNames) {
    build_afresh(options());
    for (const char* shelf : {"/ac", "/cas"}) {
        const Words paths = files_below(root() + shelf);
        for (const std::string& path : paths) {
            os::write_file(path, os::read_file(paths.front()));
        }
        expect_one_warning_then_none();
    }
}

TEST(FaultyCache, AServerThatIsDownCostsOneWarning) {
    EXPECT_THAT(warning_about(Port().url()), HasSubstr("connect"));
}

TEST(FaultyCache, AServerThatFailsCostsOneWarning) {
    EXPECT_THAT(warning_about(Nginx("return 503;").url()), HasSubstr("503"));
    EXPECT_THAT(warning_about(Nginx("return 200 'Please log in';").url()), HasSubstr("damaged"));
}

TEST(FaultyCache, APlaceThatIsNoFolderCostsOneWarning) {
    EXPECT_THAT(warning_about("kiln.toml/cache"), HasSubstr("Not a directory"));
    EXPECT_THAT(warning_about("unmounted", {"--cache-read-only"}), HasSubstr("no such folder"));
}

/// The cases run side by side, since each waits for some seconds.
TEST(FaultyCache, AStallOrATrickleCostsOneWarning) {
    const Port silent;
    silent.stall();

    const Nginx slow("if ($request_method = GET) { limit_rate 20; }");
    const Nginx quick;
    build_afresh({"--cache", quick.url()});
    fs::copy(quick.root(), slow.root(), fs::copy_options::recursive);

    // A pipe that no one reads blocks its writer, as a share does whose server has gone.
    const os::TemporaryFolder share;
    build_afresh({"--cache", share.path()});
    fs::remove_all(share.path() + "/ac");
    for (const std::string& path : files_below(share.path())) {
        fs::remove(path);
        ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    }

    std::vector<std::future<std::string>> warnings;
    for (const std::string& place : {silent.url(), slow.url(), share.path()}) {
        warnings.push_back(std::async(std::launch::async, warning_about, place, Words()));
    }
    for (std::future<std::string>& warning : warnings) {
        EXPECT_THAT(warning.get(), HasSubstr("too slow"));
    }
}

TEST(FaultyCache, GetsWhatItMissedOnceItIsBack) {
    const Project project("", small_game());
    project.write("cache", "a file in the folder's way");
    EXPECT_THAT(project.build({"--cache", "cache"}).faults, ElementsAre("cache-unusable cache"));
    project.remove("cache");
    EXPECT_THAT(project.build({"--cache", "cache"}).faults, IsEmpty());
    EXPECT_THAT(build_afresh({"--cache", project.path("cache")}).converted, IsEmpty());
}

TEST(UnusableCache, HasTheSeverityThatTheProjectChooses) {
    const auto build_with = [](const std::string& severity) {
        const Project project("severity.cache-unusable = '" + severity + "'", small_game());
        project.write("cache", "no folder");
        return project.build({"--cache", "cache", "--strict"});
    };
    EXPECT_THAT(build_with("ignore").faults, IsEmpty());
    EXPECT_EQ(build_with("warning").status, 0);
    EXPECT_EQ(build_with("error").status, 1);
}

}  // namespace
}  // namespace kiln::testing
