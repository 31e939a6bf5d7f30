// Nothing is lost, and nothing is stale, whatever has happened before.
#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "kiln/verify.h"
#include "tests/end-to-end/background_kiln.h"
#include "tests/end-to-end/random_changes.h"

namespace kiln::testing {
namespace {

using namespace std::chrono_literals;

constexpr int kRounds = 12;

/// Opens and verifies the packs again and again for as long as it lives, as games that start do.
class ImpatientPlayer {
public:
    explicit ImpatientPlayer(const std::string& folder)
        : thread_([folder](const std::stop_token& stop) {
              while (!stop.stop_requested() && !::testing::Test::HasFailure()) {
                  open(folder);
                  std::this_thread::sleep_for(2ms);
              }
          }) {}

private:
    static void open(const std::string& folder) {
        std::array<Pack, 32> slots;
        MappedPacks build(slots);
        ASSERT_EQ(build.open(folder), Error::kNone);
        for (const Pack& pack : build.packs().packs()) {
            ASSERT_EQ(verify(pack), Error::kNone);
        }
    }

    std::jthread thread_;
};

/// Its converters outlive a driver that is killed, and run beside the next build.
std::string disturb_a_build(const Project& project, RandomChanges& changes,
                            std::chrono::steady_clock::duration usual_time) {
    BackgroundKiln build(project, {"build", "--keep-going"});
    std::this_thread::sleep_for(usual_time * static_cast<int>(changes.below(100)) / 100);
    const std::size_t way = changes.below(4);
    if (way == 0) {
        const std::string change = changes.change_sources_or_settings();
        build.stop(0);
        return change + " under a build";
    }
    build.stop(way == 1 ? SIGINT : SIGKILL);
    return way == 1 ? "interrupt a build" : "kill a build";
}

void expect_as_clean_build(const Project& project, const Build& build) {
    const Project clean(project.read("kiln.toml"), project.files("assets"));
    const Build wanted = clean.build({"--keep-going", "-j", "1"});
    ASSERT_EQ(build.faults, wanted.faults);
    ASSERT_EQ(build.messages, wanted.messages);
    ASSERT_TRUE(project.output() == clean.output());
    ASSERT_EQ(project.build({"--keep-going"}).messages, wanted.messages);
}

class RandomFaults : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomFaults, LeaveWholePacksAndThenThoseOfACleanBuild) {
    const Project project;
    RandomChanges changes(project, GetParam());
    project.build({"--keep-going"});
    const ImpatientPlayer player(project.path("out/desktop"));
    std::chrono::steady_clock::duration usual_time = 100ms;
    std::string story;
    for (int round = 0; round < kRounds && !HasFailure(); ++round) {
        story += changes.change_sources_or_settings() + ", ";
        story += changes.change_sources_or_settings() + ", ";
        if (changes.below(2) == 0) {
            story += disturb_a_build(project, changes, usual_time) + ", ";
        }
        if (changes.below(3) == 0) {
            story += changes.damage_state() + ", ";
        }
        SCOPED_TRACE(story += "build\n");
        const auto start = std::chrono::steady_clock::now();
        const Build build = project.build({"--keep-going"});
        usual_time = std::chrono::steady_clock::now() - start;
        expect_as_clean_build(project, build);
    }
}

TEST_P(RandomFaults, LeaveAWatcherWithThePacksOfACleanBuild) {
    const Project project;
    RandomChanges changes(project, GetParam());
    BackgroundKiln watch(project, {"watch"});
    std::string story;
    for (int round = 0; round < kRounds; ++round) {
        story += changes.change_sources_or_settings() + "\n";
        const Files wanted = project.clean_output();
        const auto has_caught_up = [&] {
            watch.log();
            return project.output() == wanted;
        };
        ASSERT_TRUE(eventually(has_caught_up)) << story << watch.log();
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomFaults, ::testing::ValuesIn(seeds_to_try()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace kiln::testing
