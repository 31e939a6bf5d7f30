#include "simulation/mine.h"

#include "kiln/sound.h"

namespace demo {
namespace {

namespace label = assets::label;
namespace sound = assets::sound;

constexpr float kWalkSpeed = 2.2F;
constexpr float kTurnSpeed = 2.4F;
constexpr float kMinerRadius = 0.25F;
constexpr float kReach = 0.55F;

kiln::GridPlace cell_at(Vec2 place) {
    return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
}

bool has_room(Vec2 place, const kiln::Grid& grid) {
    constexpr std::array kCorners{Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}};
    return std::ranges::none_of(kCorners, [&](Vec2 corner) {
        return grid.is_solid(grid.cell(cell_at(place + corner * kMinerRadius)));
    });
}

void walk(Mine& mine, const Input& input, const Content& content) {
    mine.heading =
        turned(mine.heading, input.axis(Control::kLeft, Control::kRight) * kTurnSpeed * kStep);
    const Vec2 wish =
        mine.heading * input.axis(Control::kBack, Control::kForward) +
        to_the_right(mine.heading) * input.axis(Control::kStepLeft, Control::kStepRight);
    const Vec2 way = normalized(wish) * (kWalkSpeed * kStep);
    const kiln::Grid grid = mine.grid(content);
    // The hero moves one axis at a time, and so slides along a wall. A hero whom a hot reload has
    // left inside a wall may walk out of it.
    for (const Vec2 part : {Vec2{way.x, 0}, Vec2{0, way.y}}) {
        if (has_room(mine.place + part, grid) || !has_room(mine.place, grid)) {
            mine.place = mine.place + part;
        }
    }
    mine.walked += length(way);
}

void pick_up(const kiln::MapObject& thing, Mine& mine, Story& story) {
    if (thing.type == "coin") {
        story.gold += static_cast<int>(thing.properties.find("worth")->number);
    } else if (thing.type == "key") {
        mine.has_key = true;
        story.notify(label::kKeyFound);
    } else if (thing.type == "ember") {
        mine.has_ember = true;
        story.say_once(label::kEmberFound);
    } else {
        return;
    }
    mine.taken.add(thing.number);
    story.sounds.add(sound::kSoundsCoin);
}

/// A lock is a trigger around its door.
void try_lock(const kiln::MapObject& lock, Mine& mine, Story& story) {
    if (!mine.has_key) {
        story.notify(label::kLocked);
        return;
    }
    mine.taken.add(lock.number);
    mine.open_doors.add(cell_at(lock.center()));
    story.sounds.add(sound::kSoundsDoor);
}

void meet(const kiln::MapObject& object, Mine& mine, const Content& content, Story& story) {
    if (object.type == "ghost" && distance(mine.ghost_on(object), mine.place) < kReach) {
        story.notify(label::kGhost);
        story.sounds.add(kiln::voice_of(label::kGhost));
        mine.has_ember = false;
        mine.taken.remove_if([&](std::uint32_t number) {
            return number == content.mine.find_object("ember")->number;
        });
        enter_mine(mine, content);
    } else if (object.type == "lock" && object.contains(mine.place)) {
        try_lock(object, mine, story);
    } else if (distance(object.center(), mine.place) < kReach) {
        pick_up(object, mine, story);
    }
}

}  // namespace

Vec2 Mine::ghost_on(const kiln::MapObject& path) const {
    return path.point_at(seconds * static_cast<float>(path.properties.find("speed")->number));
}

void enter_mine(Mine& mine, const Content& content) {
    mine.place = content.mine.find_object("start")->center();
    mine.heading = {1, 0};
}

bool step_mine(Mine& mine, const Input& input, const Content& content, Story& story) {
    mine.seconds += kStep;
    walk(mine, input, content);

    std::array<std::uint32_t, 32> nearby{};
    const Vec2 reach{kReach, kReach};
    const std::size_t count =
        content.mine.find_objects(mine.place - reach, mine.place + reach, nearby);
    bool is_at_exit = false;
    for (const std::uint32_t index : std::span(nearby).first(std::min(count, nearby.size()))) {
        const kiln::MapObject object = content.mine.object(index);
        is_at_exit = is_at_exit || (object.type == "exit" && object.contains(mine.place));
        if (!mine.taken.contains(object.number)) {
            meet(object, mine, content, story);
        }
    }
    return is_at_exit && mine.has_ember;
}

}  // namespace demo
