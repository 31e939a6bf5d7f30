// What a server loses or gets wrong between builds costs time at most, and little of it.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/mman.h>

#include <thread>

#include "pipeline/os/file.h"
#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(LostDatabase, ConvertsNothingAgainForAnyPlatformOrEarlierEdit) {
    const Project project("", small_game());
    const std::string first = project.read("assets/walls/brick.tga");
    project.build();
    project.build({"--platform", "mobile"});
    project.write_source("walls/brick.tga", tga(noise(9)));
    project.build();
    const Files before = project.output();

    project.remove(".kiln/kiln.db");
    EXPECT_THAT(project.build().converted, IsEmpty());
    EXPECT_TRUE(project.output() == before);
    project.write_source("walls/brick.tga", first);
    EXPECT_THAT(project.build().converted, IsEmpty());
    EXPECT_THAT(project.build({"--platform", "mobile"}).converted, IsEmpty());
}

TEST(LostDatabase, KeepsTheVerdictsAndSideFilesOfResults) {
    const Project project("", {{"broken.png", "not an image"},
                               {"crate.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                               {"m.mtl", "newmtl paint\n"}});
    const Build first = project.build();
    project.remove(".kiln/kiln.db");
    project.write_source("m.mtl", "newmtl rust\n");
    const Build second = project.build();
    EXPECT_THAT(second.converted, ElementsAre("assets/crate.obj"));
    EXPECT_EQ(second.faults, first.faults);
}

TEST(LostDatabase, AfterACleanStillKnowsWhatTheBuildUses) {
    const Project project("", small_game());
    project.build();
    project.write_source("walls/brick.tga", tga(noise(9)));
    project.build();
    project.kiln({"clean"});
    project.remove(".kiln/kiln.db");
    project.kiln({"clean"});
    EXPECT_THAT(project.build().converted, IsEmpty());
}

TEST(LostDatabase, WithADamagedLogConvertsAgain) {
    const Project project("", small_game());
    project.build();
    for (auto [name, bytes] : project.files(".kiln/store/log")) {
        bytes[bytes.size() / 2] ^= 1;
        project.write(".kiln/store/log/" + name, bytes);
    }
    project.remove(".kiln/kiln.db");
    EXPECT_EQ(project.build().converted.size(), 4);
    EXPECT_TRUE(project.output() == project.clean_output());
}

// SQLite's file format has 2 in these two bytes for a write-ahead log, which needs shared memory.
TEST(Database, UsesNothingThatANetworkFileSystemLacks) {
    const Project project("", small_game());
    project.build();
    EXPECT_EQ(project.read(".kiln/kiln.db").substr(18, 2), "\1\1");
}

/// Changes a file's byte twice through a mapping, with a build between. The page is dirty by the
/// second time, so the file keeps its stamp.
void change_behind_the_stamp(const Project& project, const std::string& name, std::size_t place,
                             char first, char second) {
    const pipeline::os::Descriptor file(open(project.path(name).c_str(), O_RDWR));
    auto* bytes = static_cast<char*>(
        mmap(nullptr, place + 1, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0));
    bytes[place] = first;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    project.build();
    project.build();
    bytes[place] = second;
    munmap(bytes, place + 1);
}

TEST(DisprovedDigest, OfASourceIsForgotten) {
    const Project project(kRaw, {{"wall.tga", tga(noise(1))}});
    change_behind_the_stamp(project, "assets/wall.tga", 30, 1, 2);
    project.write("kiln.toml", kRaw + "mips = false");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(DisprovedDigest, OfASideFileIsForgotten) {
    const std::string mesh = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const Project project("", {{"crate.obj", mesh}, {"m.mtl", "newmtl paint\n"}});
    change_behind_the_stamp(project, "assets/m.mtl", 7, 'f', 's');
    project.write_source("crate.obj", mesh + "f 3 2 1\n");
    project.build();
    EXPECT_THAT(project.build().converted, IsEmpty());
}

/// A command whose result follows from a file that Kiln does not know of.
class Reconvert : public ::testing::Test {
protected:
    Project checkout() const {
        const std::string line = "cat " + shared.path("answer") + R"( > "$0")";
        return Project("[[rule]]\nmatch = '*.txt'\ncommand = ['sh', '-c', '" + line + "', '{out}']",
                       {{"a.txt", "a"}, {"b.txt", "b"}});
    }

    const Project shared;
    const std::string cache = shared.path("cache");
};

TEST_F(Reconvert, ReplacesOneResultInTheStoreAndTheCache) {
    const Project project = checkout();
    shared.write("answer", "wrong");
    project.build({"--cache", cache});
    shared.write("answer", "right");
    EXPECT_THAT(project.build({"--cache", cache, "--reconvert", "assets/A.txt"}).converted,
                ElementsAre("assets/a.txt"));
    EXPECT_EQ(project.raw("a"), "right");
    EXPECT_EQ(project.raw("b"), "wrong");

    project.remove(".kiln/kiln.db");
    project.build();
    EXPECT_EQ(project.raw("a"), "right");

    const Project other = checkout();
    EXPECT_THAT(other.build({"--cache", cache}).converted, IsEmpty());
    EXPECT_EQ(other.raw("a"), "right");
}

TEST_F(Reconvert, ThatFailsLeavesNoOldResultForANewDatabase) {
    const Project project = checkout();
    shared.write("answer", "wrong");
    project.build();
    shared.remove("answer");
    EXPECT_EQ(project.build({"--reconvert", "a.txt"}).status, 1);
    project.remove(".kiln/kiln.db");
    shared.write("answer", "right");
    project.build();
    EXPECT_EQ(project.raw("a"), "right");
}

TEST_F(Reconvert, TakesGlobsAndRefusesOneThatMatchesNothing) {
    const Project project("", small_game());
    project.build();
    EXPECT_THAT(project.build({"--reconvert", "strings/**"}).converted,
                ElementsAre("assets/strings/de.xml", "assets/strings/en.xml"));
    EXPECT_THAT(project.kiln({"why", "strings/de.xml"}), HasSubstr("--reconvert"));
    const Ran ran = project.run({"kiln", "build", "--reconvert", "walls/brick"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("matches no source"));
}

}  // namespace
}  // namespace kiln::testing
