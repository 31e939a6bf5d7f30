// Nothing is lost, and nothing is stale, whatever has happened before.
#include <gtest/gtest.h>

#include <mutex>
#include <thread>

#include "formats/pack/patch.h"
#include "kiln/verify.h"
#include "tests/end-to-end/random_changes.h"
#include "tests/project/background_kiln.h"

namespace kiln::testing {
namespace {

using namespace std::chrono_literals;

constexpr int kRounds = 12;
constexpr const char* kManifest = "out/desktop/kiln.manifest";

/// Opens and verifies the packs again and again for as long as it lives, as games that start do.
class ImpatientPlayer {
public:
    explicit ImpatientPlayer(const std::string& folder)
        : thread_([this, folder](const std::stop_token& stop) {
              while (!stop.stop_requested() && !::testing::Test::HasFailure()) {
                  open(folder);
                  std::this_thread::sleep_for(2ms);
              }
          }) {}

    /// The player holds no pack while the result lives.
    std::unique_lock<std::mutex> pause() { return std::unique_lock(playing_); }

private:
    void open(const std::string& folder) {
        const std::scoped_lock lock(playing_);
        std::array<Pack, 32> slots;
        MappedPacks build(slots);
        ASSERT_EQ(build.open(folder), Error::kNone);
        for (const Pack& pack : build.packs().packs()) {
            ASSERT_EQ(verify(pack), Error::kNone);
        }
    }

    std::mutex playing_;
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
        build.wait();
        return change + " under a build";
    }
    if (way == 1) {
        build.interrupt();
        return "interrupt a build";
    }
    build.kill();
    return "kill a build";
}

void expect_as_clean_build(const Project& project, const Build& build) {
    const Project clean(project.read("kiln.toml"), project.files("assets"));
    const Build wanted = clean.build({"--keep-going", "-j", "1"});
    ASSERT_EQ(build.faults, wanted.faults);
    ASSERT_EQ(build.messages, wanted.messages);
    ASSERT_TRUE(project.read(kManifest) == clean.read(kManifest));
    if constexpr (!KILN_HAS_UNIX) {
        project.build({"--keep-going"});  // It removes an old pack that the player was holding.
    }
    ASSERT_TRUE(project.output() == clean.output());
    ASSERT_EQ(project.build({"--keep-going"}).messages, wanted.messages);
}

/// A player who has the first build, and gets a patch to each later one. `kiln patch` would refuse
/// most of these builds for their errors, so this calls what that command calls.
class PatchedPlayer {
public:
    explicit PatchedPlayer(const Project& project) : project_(project) {
        project_.copy("out/desktop", "first");
        project_.copy("out/desktop", "last");
        EXPECT_EQ(game_.open(project_.path("first")), Error::kNone);
    }

    void expect_to_catch_up() {
        std::array<Pack, 32> old_slots;
        std::array<Pack, 32> new_slots;
        MappedPacks old(old_slots);
        MappedPacks now(new_slots);
        ASSERT_EQ(old.open(project_.path(last_)), Error::kNone);
        ASSERT_EQ(now.open(project_.path("out/desktop")), Error::kNone);
        const std::string file = std::to_string(verify_.size()) + ".kpak";
        const formats::Patch patch =
            formats::make_patch({old.manifest(), old.packs()}, {now.manifest(), now.packs()}, file);
        project_.write(file, std::string(text_of(patch.bytes)));
        last_ = "before-" + file;
        project_.copy("out/desktop", last_);

        ASSERT_EQ(game_.mount_patch(project_.path(file)), Error::kNone);
        ASSERT_TRUE(assets_of(game_.packs()) == assets_of(now.packs()));
        verify_.insert(verify_.end(), {"--mount", file});
        project_.kiln(verify_);
    }

private:
    static std::map<std::pair<Kind, std::string_view>, std::string_view> assets_of(PackSet packs) {
        std::map<std::pair<Kind, std::string_view>, std::string_view> assets;
        packs.for_each([&](const Entry& entry) {
            if (entry.kind != Kind::kManifest) {
                assets[{entry.kind, entry.name}] = text_of(entry.bytes);
            }
        });
        return assets;
    }

    const Project& project_;
    std::string last_ = "last";
    std::array<Pack, 32 + kRounds> slots_;
    MappedPacks game_{slots_};
    Words verify_{"verify", "--pack", "first"};
};

class RandomFaults : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomFaults, LeaveWholePacksAndThenThoseOfACleanBuild) {
    const Project project;
    RandomChanges changes(project, GetParam());
    project.build({"--keep-going"});
    ImpatientPlayer player(project.path("out/desktop"));
    PatchedPlayer patched(project);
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
        const auto pause = player.pause();
        expect_as_clean_build(project, build);
        patched.expect_to_catch_up();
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
