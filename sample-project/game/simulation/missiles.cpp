#include "simulation/missiles.h"

#include "simulation/units.h"

namespace demo {
namespace {

constexpr float kSpeed = 16;
constexpr float kGravity = 14;
constexpr float kChestHeight = 1.1F;
constexpr float kHitRadius = 0.8F;

/// Puffs lie evenly along the way, however far a step goes.
void fly(Missile& missile, Valley& valley) {
    const Vec3 way = (missile.velocity - Vec3{0, kGravity * kStep / 2, 0}) * kStep;
    while (missile.to_next_puff < length(way)) {
        const float share = missile.to_next_puff / length(way);
        valley.puffs.add({missile.place + way * share, (1 - share) * kStep});
        missile.to_next_puff += Puff::kSpacing;
    }
    missile.to_next_puff -= length(way);
    missile.place = missile.place + way;
    missile.velocity.y -= kGravity * kStep;
    missile.seconds_left -= kStep;
}

void land(const Missile& missile, Valley& valley, const Content& content, Story& story) {
    const auto is_hit = [&](const Unit& it) {
        return it.side != valley.units[missile.archer].side && it.is_alive() &&
               distance(it.place, flat(missile.place)) < kHitRadius;
    };
    if (Unit* victim = std::ranges::find_if(valley.units, is_hit); victim != valley.units.end()) {
        wound(*victim, missile.archer, valley, content, story);
    }
}

}  // namespace

void shoot(std::size_t archer, const Unit& target, Valley& valley, const Content& content) {
    const Vec2 from = valley.units[archer].place;
    Vec2 aim = target.place;
    float seconds = 0;
    for (int round = 0; round < 4; ++round) {
        seconds = std::max(distance(from, aim) / kSpeed, kStep);
        aim = target.place + target.velocity * seconds;
    }
    const Vec3 start = content.on_ground(from, kChestHeight);
    const Vec3 straight = (content.on_ground(aim, kChestHeight) - start) * (1 / seconds);
    valley.missiles.add({start, straight + Vec3{0, kGravity * seconds / 2, 0}, archer, seconds});
}

void step_missiles(Valley& valley, const Content& content, Story& story) {
    for (Puff& puff : valley.puffs) {
        puff.seconds += kStep;
    }
    valley.puffs.remove_if([](const Puff& it) { return it.seconds > Puff::kSeconds; });
    for (Missile& missile : valley.missiles) {
        fly(missile, valley);
        if (missile.seconds_left <= 0) {
            land(missile, valley, content, story);
        }
    }
    valley.missiles.remove_if([](const Missile& it) { return it.seconds_left <= 0; });
}

}  // namespace demo
