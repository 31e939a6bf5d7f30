#include "simulation/valley.h"

#include "simulation/missiles.h"
#include "simulation/orders.h"
#include "simulation/units.h"

namespace demo {
namespace {

namespace label = assets::label;

constexpr float kSight = 20;

void move_camera(Camera& camera, const Input& input, Vec3 hero, const Content& content) {
    const float turn = input.axis(Control::kLeft, Control::kRight) +
                       input.axis(Control::kStepLeft, Control::kStepRight);
    camera.heading = turned(camera.heading, turn * 1.6F * kStep);
    camera.distance += input.axis(Control::kForward, Control::kBack) * 18 * kStep;
    camera.distance = std::clamp(camera.distance, 10.0F, 34.0F);
    const Vec3 wanted = hero + lifted(camera.heading * 1.5F, 1);
    camera.focus = camera.focus + (wanted - camera.focus) * (4 * kStep);

    // Close up, the camera sinks until it sees the sky, but it stays above the ground.
    constexpr float kLowest = 0.12F;
    camera.steepness =
        std::clamp(kLowest + (camera.distance - 15) / 19, kLowest, Camera().steepness);
    while (camera.steepness < Camera().steepness &&
           camera.eye().y < content.on_ground(flat(camera.eye()), 2).y) {
        camera.steepness += 0.002F;
    }
}

/// Puts the player's band back in the camp, healed. Fallen foes stay dead.
void return_to_camp(Valley& valley, const Content& content) {
    std::size_t count = 0;
    for (Unit& unit : valley.units) {
        if (unit.side == Side::kFriend) {
            const Vec2 place = flat(camp_of(content).center) + place_in_formation(count++);
            unit = {.kind = unit.kind,
                    .side = unit.side,
                    .place = place,
                    .anchor = place,
                    .is_selected = true};
        }
        unit.order = Order::kNone;
    }
}

bool is_foe_posted_in(const kiln::Clearing& clearing, const Unit& unit) {
    return unit.side == Side::kFoe &&
           distance(unit.anchor, flat(clearing.center)) < clearing.radius;
}

void discover_dens(Valley& valley, const Content& content, Story& story) {
    for (std::size_t index = 0; index < content.valley.clearing_count(); ++index) {
        const kiln::Clearing clearing = content.valley.clearing(index);
        if (distance(valley.hero().place, flat(clearing.center)) > kSight ||
            valley.found_dens.contains(index)) {
            continue;
        }
        valley.found_dens.add(index);
        const auto lives_here = [&](const Unit& it) { return is_foe_posted_in(clearing, it); };
        if (const Unit* foe = std::ranges::find_if(valley.units, lives_here);
            foe != valley.units.end()) {
            story.notify(label::kLair, content.units.find(foe->kind)->name);
        }
    }
}

}  // namespace

kiln::Clearing camp_of(const Content& content) { return content.valley.clearing(0); }

kiln::Clearing gate_of(const Content& content) {
    return content.valley.clearing(content.valley.clearing_count() - 1);
}

Vec2 door_of(const Content& content) { return flat(gate_of(content).center) + Vec2{0, -5.5F}; }

Vec2 sign_of(const Content& content) { return door_of(content) + Vec2{6.5F, 0.5F}; }

std::array<Vec2, 2> tents_in(const kiln::Clearing& clearing) {
    return {flat(clearing.center) + Vec2{-0.85F, -0.45F} * clearing.radius,
            flat(clearing.center) + Vec2{0.9F, -0.3F} * clearing.radius};
}

bool is_held(const kiln::Clearing& clearing, const Valley& valley) {
    return std::ranges::any_of(valley.units, [&](const Unit& it) {
        return it.is_alive() && is_foe_posted_in(clearing, it);
    });
}

void start_valley(Valley& valley, const Content& content) {
    valley.units.add({assets::row::Units::kHero, Side::kFriend});
    for (const assets::table::Troops& troop : content.troops) {
        const kiln::Clearing home =
            *content.valley.find_clearing(content.troops.text(troop.clearing));
        for (int count = 0; count < troop.count; ++count) {
            const auto neighbors = std::ranges::count_if(valley.units, [&](const Unit& it) {
                return distance(it.place, flat(home.center)) < home.radius;
            });
            const Vec2 place = flat(home.center) + place_in_formation(neighbors);
            valley.units.add({troop.unit, content.units.find(troop.unit)->side, place, place});
        }
    }
    return_to_camp(valley, content);
    valley.camera.focus = camp_of(content).center;
}

bool step_valley(Valley& valley, const Input& input, const Content& content, Story& story) {
    step_units(valley, content, story);
    step_missiles(valley, content, story);
    if (valley.last_order) {
        valley.last_order->seconds += kStep;
    }
    if (!valley.hero().is_alive()) {
        story.notify(label::kFallen);
        return_to_camp(valley, content);
    }
    move_camera(valley.camera, input, content.on_ground(valley.hero().place), content);
    discover_dens(valley, content, story);

    const bool is_guarded = is_held(gate_of(content), valley);
    if (!is_guarded && distance(valley.hero().place, sign_of(content)) < 12) {
        story.say_once(label::kTale);
    }
    const bool is_at_door = distance(valley.hero().place, door_of(content)) < 2;
    if (is_at_door && is_guarded) {
        story.notify(label::kSealed);
    }
    return is_at_door && !is_guarded;
}

}  // namespace demo
