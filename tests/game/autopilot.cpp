// Plays the demo through its controls alone, and prints that as a replay. After a change to the
// game's rules or levels:
//
//     build/bin/demo-autopilot sample-project/out/desktop > sample-project/game/tour.replay
#include <deque>
#include <functional>
#include <map>
#include <stdexcept>

#include "simulation/replay.h"
#include "tests/game/sample_game.h"

namespace demo {
namespace {

using Ways = std::map<std::pair<int, int>, Vec2>;

class Autopilot : SampleGame {
public:
    using SampleGame::SampleGame;

    void play() {
        wait(12);
        tap(Control::kPhoto);
        drag_over_all();
        for (std::size_t index = 1; index < content.valley.clearing_count(); ++index) {
            conquer(content.valley.clearing(index));
        }
        march_to(door_of(content) + Vec2{0, 7},
                 [&] { return is_near(door_of(content) + Vec2{0, 7}, 1); });
        photograph_in_next_language();
        march_to(door_of(content), [&] { return game.stage == Stage::kMine; });
        for (const char* goal : {"key", "lock", "ember", "exit"}) {
            fetch(goal);
        }
        wait(3);
        tap(Control::kLanguage);
    }

private:
    void send(Control control, bool is_down, Vec2 cursor) {
        write_event(stdout, game.steps, {control, is_down, cursor});
        handle({control, is_down, cursor}, game, content);
        if (game.steps > 20 * 60 * kStepsASecond) {
            throw std::runtime_error("the autopilot is stuck");
        }
    }

    void tap(Control control, Vec2 cursor = {}) {
        send(control, true, cursor);
        send(control, false, cursor);
    }

    void hold(Control control, bool is_down) {
        if (game.input.holds(control) != is_down) {
            send(control, is_down, {});
        }
    }

    void photograph_in_next_language() {
        tap(Control::kLanguage);
        tap(Control::kPhoto);
    }

    void drag_over_all() {
        send(Control::kSelect, true, {200, 100});
        wait(0.3F);
        send(Control::kSelect, false, {1080, 680});
    }

    bool is_near(Vec2 place, float reach) const {
        return distance(game.valley.hero().place, place) < reach;
    }

    void march_to(Vec2 goal, const std::function<bool()>& is_done) {
        while (!is_done()) {
            const Vec2 from = game.valley.hero().place;
            tap(Control::kOrder,
                pixel_of(from + normalized(goal - from) * std::min(distance(from, goal), 7.0F)));
            wait(1);
        }
    }

    void conquer(const kiln::Clearing& den) {
        bool has_photo = false;
        while (is_held(den, game.valley)) {
            march_to(flat(den.center), [&] { return is_near(flat(den.center), 13); });
            const auto nearness = [&](const Unit& it) {
                return it.side == Side::kFoe && it.is_alive()
                           ? distance(it.place, game.valley.hero().place)
                           : 1e9F;
            };
            tap(Control::kOrder,
                pixel_of(std::ranges::min(game.valley.units, {}, nearness).place, 0.9F));
            for (int moment = 0; moment < 20; ++moment) {
                wait(0.1F);
                if (!has_photo && game.valley.missiles.size() > 1 &&
                    game.valley.puffs.size() > 40) {
                    photograph_in_next_language();
                    has_photo = true;
                }
            }
        }
        wait(game.valley.hero().wounds * 25);
    }

    /// Returns, for each cell that can be reached, the next cell on the way to a goal.
    Ways ways_to(Vec2 goal) const {
        const kiln::Grid grid = game.mine.grid(content);
        Ways next{{cell_of(goal), goal}};
        for (std::deque<Vec2> open{goal}; !open.empty(); open.pop_front()) {
            for (const Vec2 step : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
                const auto [x, y] = cell_of(open.front() + step);
                if (!grid.is_solid(grid.cell({x, y})) && open.front().x + step.x >= 0 &&
                    next.emplace(std::pair(x, y), open.front()).second) {
                    open.push_back(open.front() + step);
                }
            }
        }
        return next;
    }

    static std::pair<int, int> cell_of(Vec2 place) {
        return {static_cast<int>(place.x), static_cast<int>(place.y)};
    }

    kiln::MapObject object_of_type(std::string_view type) const {
        std::size_t index = 0;
        while (content.mine.object(index).type != type) {
            ++index;
        }
        return content.mine.object(index);
    }

    /// Returns whether going on along the way for some cells would meet a ghost.
    bool is_haunted(const Ways& ways) const {
        Mine later = game.mine;
        for (int moment = 0; moment < 45; ++moment) {
            later.seconds += 0.05F;
            later.place =
                later.place + normalized(ways.at(cell_of(later.place)) - later.place) * 0.1F;
            if (is_near_a_ghost(later)) {
                return true;
            }
        }
        return false;
    }

    bool is_near_a_ghost(const Mine& mine) const {
        for (std::size_t index = 0; index < content.mine.object_count(); ++index) {
            const kiln::MapObject path = content.mine.object(index);
            if (path.type == "ghost" && distance(mine.ghost_on(path), mine.place) < 0.9F) {
                return true;
            }
        }
        return false;
    }

    bool is_safe_to_wait() const {
        Mine later = game.mine;
        for (int moment = 0; moment < 100 && !is_near_a_ghost(later); ++moment) {
            later.seconds += 0.1F;
        }
        return !is_near_a_ghost(later);
    }

    void steer_to(Vec2 goal, bool walks) {
        const Vec2 wish = normalized(goal - game.mine.place);
        const float aside = dot(wish, to_the_right(game.mine.heading));
        const float ahead = dot(wish, game.mine.heading);
        hold(Control::kRight, aside > 0.1F || (ahead < 0 && aside >= 0));
        hold(Control::kLeft, aside < -0.1F || (ahead < 0 && aside < 0));
        hold(Control::kForward, walks && ahead > 0.8F);
        step(game, content);
    }

    void fetch(std::string_view type) {
        const kiln::MapObject goal = object_of_type(type);
        const auto ways = ways_to(goal.center());
        bool has_photo = type == "lock" || type == "exit";
        while (game.stage == Stage::kMine && !game.mine.taken.contains(goal.number)) {
            steer_to(ways.at(cell_of(game.mine.place)), !is_haunted(ways) || !is_safe_to_wait());
            const Vec2 away = goal.center() - game.mine.place;
            if (!has_photo && length(away) < 3.5F &&
                dot(normalized(away), game.mine.heading) > 0.9F) {
                photograph_in_next_language();
                has_photo = true;
            }
        }
        for (const Control control : {Control::kLeft, Control::kRight, Control::kForward}) {
            hold(control, false);
        }
    }
};

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    try {
        std::make_unique<demo::Autopilot>(argc > 1 ? argv[1] : "out/desktop")->play();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
