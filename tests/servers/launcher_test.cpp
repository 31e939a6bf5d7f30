// A script stands in for the farm. tests/cluster/run uses a real Slurm.
#include <gmock/gmock.h>

#include "pipeline/driver/database/sqlite.h"
#include "tests/servers/checkout.h"

namespace kiln::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kLauncher = "build.launcher = ['./farm']\n";

/// Sets $jobs to the batch's job file, which is the last argument.
const std::string kFindJobs = "for jobs; do :; done\n";

/// Succeeds the first time only.
const std::string kOnce = "mkdir once 2>/dev/null";

class Farm : public Project {
public:
    explicit Farm(const std::string& script, const Files& sources = small_game(),
                  const std::string& settings = kLauncher)
        : Project(settings, sources) {
        write_script(*this, "farm", kFindJobs + script);
    }

    Ran run_build() const { return run({"kiln", "build"}); }

    void set_recorded_seconds(const std::string& source, std::int64_t seconds) const {
        pipeline::Database database(path(".kiln/kiln.db"));
        database.run(
            "UPDATE results SET microseconds = ? "
            "WHERE id IN (SELECT result FROM inputs WHERE path = ?)",
            seconds * 1'000'000, "assets/" + source);
        database.save();
    }
};

Files textures(unsigned seed) {
    return {{"a.tga", tga(noise(seed))},
            {"b.tga", tga(noise(seed + 1))},
            {"c.tga", tga(noise(seed + 2))},
            {"d.tga", tga(noise(seed + 3))},
            {"e.tga", tga(noise(seed + 4))}};
}

TEST(Launcher, RunsEveryStepFromAnyFolderAndEnvironment) {
    const Farm farm(R"(cat "$jobs" >> launched; cd / && exec env -i "$@")");
    const Ran ran = farm.run_build();
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_EQ(farm.output(), small_game_packs());

    pipeline::Database database(farm.path(".kiln/kiln.db"));
    pipeline::Query steps = database.query("SELECT count(*) FROM steps");
    ASSERT_TRUE(steps.next());
    EXPECT_EQ(count_of("\n", farm.read("launched")), steps.number());
}

TEST(Launcher, GetsItsWordsAsTheyAreWritten) {
    const Farm farm(R"(printf '%s|%s' "$1" "$2" > words; shift 2; exec "$@")", textures(1),
                    R"(build.launcher = ['./farm', 'two words', '$HOME; "*'])");
    EXPECT_THAT(farm.build().faults, IsEmpty());
    EXPECT_EQ(farm.read("words"), R"(two words|$HOME; "*)");
}

TEST(Launcher, IsSkippedWithLocal) {
    const Farm farm("exit 1");
    EXPECT_THAT(farm.build({"--local"}).faults, IsEmpty());
    EXPECT_EQ(farm.output(), small_game_packs());
    EXPECT_THAT(farm.build().converted, IsEmpty());
}

TEST(Launcher, GetsFromAWatchOnlyWorkThatIsLongAndCanBeShared) {
    const Farm farm(R"(touch launched; exec "$@")", textures(1));
    farm.build({"--local"});
    const auto watch_edits_of = [&](const Words& names, unsigned seed) {
        for (const std::string& name : names) {
            farm.set_recorded_seconds(name, 60);
            farm.write_source(name, tga(noise(++seed)));
        }
        farm.shell(R"(: > log; "$0" watch -j 1 2> log &
                      until grep -q 'converted\|error' log; do sleep 0.05; done; kill $!; wait)");
    };
    watch_edits_of({"a.tga"}, 10);
    EXPECT_FALSE(farm.has("launched"));
    watch_edits_of({"a.tga", "b.tga"}, 20);
    EXPECT_TRUE(farm.has("launched")) << farm.read("log");
}

TEST(Launcher, ALostBatchIsRunAgain) {
    const Farm farm(kOnce + R"( && kill -KILL $$; exec "$@")");
    const Ran ran = farm.run_build();
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(count_of("again", ran.errors), 1) << ran.errors;
    EXPECT_EQ(farm.output(), small_game_packs());
}

TEST(Launcher, IsTriedForAsLongAsItBringsAnyResult) {
    // Each launch loses all but the first step, and leaves half a line of the second.
    const Farm farm(R"("$@"; echo >> launches
                       { head -n 1 "$jobs.results"; sed -n 2p "$jobs.results" | head -c 20; } > kept
                       mv kept "$jobs.results")",
                    textures(1));
    EXPECT_THAT(farm.build().faults, IsEmpty());
    EXPECT_EQ(count_of("\n", farm.read("launches")), 5);
    EXPECT_THAT(farm.names("texture"), ElementsAre("a", "b", "c", "d", "e"));
}

const std::string kOwnCommand = "rule = [{match = '*', command = ['./tool', '{in}', '{out}']}]";

TEST(Launcher, AStepThatDiesWithItsNodeIsRunAgain) {
    const Farm farm(R"(exec "$@")", {{"a.txt", "text"}}, kLauncher + kOwnCommand);
    write_script(farm, "tool", kOnce + R"( && kill -KILL $$; cp "$1" "$2")");
    EXPECT_THAT(farm.build().faults, IsEmpty());
}

TEST(Launcher, AStepThatAlwaysFailsIsTheAssetsFault) {
    const Farm farm(R"(exec "$@")", {{"a.txt", "text"}}, kLauncher + kOwnCommand);
    write_script(farm, "tool", "exit 3");
    const Build build = farm.build();
    EXPECT_EQ(build.status, 1);
    EXPECT_THAT(build.faults, ElementsAre("command-failed a.txt"));
}

TEST(Launcher, OneThatAlwaysFailsGivesOneErrorAfterItsOwnWords) {
    const Farm farm("echo 'no such partition' >&2; echo >> launches; exit 1", textures(1));
    const Ran ran = farm.run_build();
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(count_of("no such partition", ran.errors), 1);
    EXPECT_EQ(count_of("error:", ran.errors), 1);
    EXPECT_THAT(ran.errors, AllOf(HasSubstr("./farm brought no result"), HasSubstr("--local")));
    EXPECT_EQ(count_of("\n", farm.read("launches")), 3);
}

TEST(Launcher, OneThatOnlyQueuesItsCommandIsAnError) {
    const Ran ran = Farm("echo 'Submitted job 7'").run_build();
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("must run its command to the end"));
}

TEST(Launcher, OneThatDoesNotExistIsAWrongSetting) {
    const Project project("build.launcher = ['no-such-farm']", small_game());
    const Ran ran = project.run({"kiln", "build"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("the launcher no-such-farm is not a program here"));
}

TEST(Launcher, ANodeWithAnotherConverterIsRefused) {
    const Farm farm(R"(shift; exec node/kiln "$@")", textures(1));
    write_script(farm, "install", R"(mkdir node && cp "$1"/kiln "$1"/kiln-texture "$1"/*.so node
                                     echo newer >> node/kiln-texture)");
    ASSERT_EQ(farm.run({farm.path("install"), KILN_BIN}).status, 0);
    const Ran ran = farm.run_build();
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("a node lacks the build's own kiln-texture"));
}

TEST(Launcher, ANodeWithAnotherLibraryIsLeftForOneThatIsAlike) {
    // The first node has a libpng that is a byte longer.
    const Farm farm(kOnce + R"sh( || exec "$@"
        library=$(ldd "$1-texture" | grep -o '/[^ ]*libpng[^ ]*')
        cp "$library" once && echo >> "once/${library##*/}"
        LD_LIBRARY_PATH=$PWD/once exec "$@")sh",
                    textures(1));
    const Ran ran = farm.run_build();
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.errors, AllOf(HasSubstr("a node lacks the build's own libpng"),
                                  HasSubstr("Launching 5 steps again")));
}

TEST(Launcher, AResultOfAnotherInstalledProgramIsMadeAgain) {
    const Farm farm(kOnce + R"( && PATH=$PWD/node:$PATH; exec "$@")", {{"a.txt", "text"}},
                    kLauncher + "rule = [{match = '*', command = ['cp', '{in}', '{out}']}]");
    write_script(farm, "node/cp", R"(echo other > "$2")");
    const Ran ran = farm.run_build();
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.errors, HasSubstr("A node differs from this machine in \"cp\""));
    farm.run({"kiln", "extract", "a", "-o", "a.bin"});
    EXPECT_EQ(farm.read("a.bin"), "text");
}

TEST(Launcher, GetsBatchesSizedFromRecordedTimesWithTheLongestFirst) {
    const Farm farm(R"(grep -ao '[a-e][.]tga' "$jobs" | uniq | xargs >> batches
                       exec "$@")",
                    textures(1));
    farm.build();
    const std::map<std::string, int> recorded{
        {"a.tga", 10}, {"b.tga", 10}, {"c.tga", 100}, {"d.tga", 30}, {"e.tga", 200}};
    for (const auto& [name, content] : textures(10)) {
        farm.set_recorded_seconds(name, recorded.at(name));
        farm.write_source(name, content);
    }
    farm.remove("batches");
    farm.build({"-j", "1"});
    EXPECT_EQ(farm.read("batches"), "e.tga\nc.tga\nd.tga\na.tga b.tga\n");
}

}  // namespace
}  // namespace kiln::testing
