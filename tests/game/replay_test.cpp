#include "simulation/replay.h"

#include <gmock/gmock.h>

#include "pipeline/os/folder.h"
#include "pipeline/os/logged_run.h"
#include "tests/game/sample_game.h"

namespace demo {
namespace {

using ::testing::ElementsAre;
namespace label = assets::label;

TEST(Replay, TheTourClearsTheValleyFetchesTheEmberAndWins) {
    const auto sample = std::make_unique<SampleGame>(KILN_SAMPLE "/out/desktop");
    const Game& game = sample->game;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        std::fopen(KILN_SAMPLE "/game/tour.replay", "r"), std::fclose);
    for (Replay replay(file.get()); !replay.has_ended(); step(sample->game, sample->content)) {
        while (const std::optional<Event> event = replay.take_due(game.steps)) {
            handle(*event, sample->game, sample->content);
        }
    }
    EXPECT_EQ(game.stage, Stage::kWon);
    EXPECT_THAT(std::span(game.story.told),
                ElementsAre(label::kGreeting, label::kQuest, label::kTale, label::kEmberFound,
                            label::kWon, label::kFarewell));
    EXPECT_EQ(std::ranges::count_if(
                  game.valley.units,
                  [](const Unit& it) { return it.side == Side::kFoe && !it.is_alive(); }),
              17);
    EXPECT_EQ(game.mine.open_doors.size(), 1);
    EXPECT_GT(game.story.gold, 9 * 3 + 8);  // More than the wolves and the rats carry.
}

TEST(Replay, TheProgramPlaysItWithoutADisplay) {
    const std::string sample = KILN_SAMPLE;
    kiln::pipeline::os::Process demo({KILN_DEMO, sample + "/out/desktop", "--headless", "--replay",
                                      sample + "/game/tour.replay"},
                                     {"DISPLAY=", "WAYLAND_DISPLAY="});
    EXPECT_THAT(demo.read_all(), ::testing::HasSubstr("won=1"));
    EXPECT_TRUE(demo.wait().succeeded());
}

TEST(Options, AWidthThatOverflowsIsRefused) {
    const kiln::pipeline::os::TemporaryFolder folder;
    const kiln::pipeline::os::LoggedRun demo = kiln::pipeline::os::run_logged(
        {KILN_DEMO, std::string(KILN_SAMPLE) + "/out/desktop", "--headless", "--asset",
         "props/tent", "--screenshot", folder.path() + "/", "--width", "99999999999"},
        {}, folder.path() + "/log", std::chrono::minutes(1));
    EXPECT_FALSE(demo.status.succeeded());
    EXPECT_THAT(demo.last_lines, ::testing::HasSubstr("from 320 to 7680"));
}

TEST(Mine, AGhostTakesTheEmberBack) {
    const auto sample = std::make_unique<SampleGame>(KILN_SAMPLE "/out/desktop");
    Mine& mine = sample->game.mine;
    sample->game.stage = Stage::kMine;
    mine.place = sample->content.mine.find_object("ember")->center();
    sample->wait(0.1F);
    ASSERT_TRUE(mine.has_ember);
    mine.place = {16.5F, 10.5F};
    sample->wait(2);
    EXPECT_FALSE(mine.has_ember);
    EXPECT_TRUE(mine.taken.empty());
    EXPECT_EQ(mine.place, sample->content.mine.find_object("start")->center());
}

TEST(Mine, TheDoorStaysShutWithoutTheKey) {
    const auto sample = std::make_unique<SampleGame>(KILN_SAMPLE "/out/desktop");
    Game& game = sample->game;
    game.stage = Stage::kMine;
    game.mine = {.place = {16.5F, 6.4F}, .heading = {0, 1}};
    handle({Control::kForward, true}, game, sample->content);
    sample->wait(0.6F);
    EXPECT_LT(game.mine.place.y, 7);
    EXPECT_EQ(game.story.notices[0].label, label::kLocked);
    game.mine.has_key = true;
    sample->wait(0.6F);
    EXPECT_GT(game.mine.place.y, 7.5);
}

}  // namespace
}  // namespace demo
