#include "simulation/units.h"

#include "kiln/clip_events.h"
#include "kiln/root_motion.h"
#include "simulation/missiles.h"

namespace demo {
namespace {

constexpr float kSwordReach = 2.1F;
constexpr float kElbowRoom = 1.6F;
constexpr float kTrunkRoom = 1;
constexpr float kTentRoom = 2;
constexpr float kMoundRoom = 4.6F;
constexpr float kWindUpSeconds = 0.18F;
constexpr float kSecondsToHeal = 25;
constexpr kiln::EventId kFootstep("footstep");

/// How far from its anchor a unit without orders follows a foe.
constexpr float kLeashTiles = 12;

/// Returns a place pushed away from an obstacle, if it is nearer than `room` to it.
Vec2 pushed_from(Vec2 obstacle, Vec2 place, float room) {
    const Vec2 away = normalized(place - obstacle);
    // The sideways part takes a unit round what it meets head on.
    return place + (away + to_the_right(away) * 0.3F) *
                       (std::max(room - distance(place, obstacle), 0.0F) * 0.5F);
}

class Turn {
public:
    Turn(std::size_t index, Valley& valley, const Content& content, Story& story)
        : index_(index),
          unit_(valley.units[index]),
          kind_(*content.units.find(unit_.kind)),
          valley_(valley),
          content_(content),
          story_(story) {}

    void take() {
        unit_.velocity = {};
        decide();
        move();
        unit_.since_attack += kStep;
        unit_.since_wound += kStep;
        if (unit_.is_alive() && std::min(unit_.since_wound, unit_.since_attack) > 4) {
            unit_.wounds = std::max(unit_.wounds - kStep / kSecondsToHeal, 0.0F);
        }
    }

private:
    bool is_archer() const { return kind_.weapon == UnitKind::ChoiceOfWeapon::kBow; }
    float tiles(float count) const { return count * content_.valley.spacing(); }
    bool is_within_leash(const Unit& foe) const {
        return distance(foe.place, unit_.anchor) < tiles(kLeashTiles);
    }

    /// A unit counts as arrived when it is near, since a crowd may keep it from the exact place.
    bool is_at_anchor() const { return distance(unit_.place, unit_.anchor) < 0.8F; }

    void decide() {
        if (unit_.order == Order::kAttack) {
            follow_attack_order();
        } else if (unit_.order == Order::kMove) {
            unit_.order = is_at_anchor() ? Order::kNone : Order::kMove;
            walk_to(unit_.anchor);
        } else if (Unit* foe = nearest_foe()) {
            fight(*foe);
        } else if (!is_at_anchor()) {
            walk_to(unit_.anchor);
        }
    }

    void follow_attack_order() {
        Unit& foe = valley_.units[unit_.target];
        if (unit_.side == Side::kFriend) {
            unit_.anchor = unit_.place;
        }
        if (foe.is_alive() && (unit_.side == Side::kFriend || is_within_leash(foe))) {
            fight(foe);
        } else {
            unit_.order = Order::kNone;
        }
    }

    Unit* nearest_foe() {
        Unit* nearest = nullptr;
        float reach = tiles(is_archer() ? kArcherTiles : kWarriorTiles);
        for (Unit& other : valley_.units) {
            const float away = distance(other.place, unit_.place);
            if (other.side != unit_.side && other.is_alive() && away <= reach &&
                is_within_leash(other)) {
                nearest = &other;
                reach = away;
            }
        }
        return nearest;
    }

    void fight(Unit& foe) {
        if (distance(foe.place, unit_.place) > (is_archer() ? tiles(kArcherTiles) : kSwordReach)) {
            walk_to(foe.place);
            return;
        }
        unit_.heading = normalized(foe.place - unit_.place);
        if (unit_.since_attack >= kind_.pause) {
            unit_.since_attack = 0;
            unit_.is_winding_up = true;
        } else if (unit_.is_winding_up && unit_.since_attack >= kWindUpSeconds) {
            unit_.is_winding_up = false;
            strike(foe);
        }
    }

    void strike(Unit& foe) {
        story_.sounds.add(kind_.sound);
        if (is_archer()) {
            shoot(index_, foe, valley_, content_);
        } else {
            wound(foe, index_, valley_, content_, story_);
        }
    }

    void walk_to(Vec2 goal) {
        const Vec2 direction = normalized(goal - unit_.place);
        const bool is_hero = &unit_ == &valley_.hero();
        unit_.velocity = is_hero ? play_walk(direction) * (1 / kStep) : direction * kind_.speed;
        unit_.heading = normalized(unit_.heading + direction * 0.3F);
    }

    /// Plays one step of the hero's walk, and returns how far its root motion takes the hero. The
    /// table's speed only sets how fast the clip plays, so a planted foot stays where it is.
    Vec2 play_walk(Vec2 direction) {
        const kiln::Clip& walk = content_.walk;
        const float cycle = kiln::root_motion(walk, 0, walk.duration()).travel.z * kHeroScale;
        const float from = unit_.walk_time;
        const float to = from + (cycle > 0 ? kind_.speed * kStep / cycle * walk.duration() : 0);
        for (const kiln::ClipEvent event : kiln::EventsBetween(walk, from, to)) {
            if (event.id == kFootstep) {
                story_.sounds.add(assets::sound::kSoundsStep);
            }
        }
        unit_.walk_time = walk.wrap(to);
        // The model faces Z, and has X on its left.
        const Vec3 travel = kiln::root_motion(walk, from, to).travel * kHeroScale;
        return direction * travel.z - to_the_right(direction) * travel.x;
    }

    void move() {
        const float wanted_stride = unit_.velocity == Vec2() ? 0 : 1;
        unit_.stride += (wanted_stride - unit_.stride) * 8 * kStep;
        Vec2 place = unit_.place + unit_.velocity * kStep;
        for (const Unit& other : valley_.units) {
            place = &other != &unit_ && other.is_alive()
                        ? pushed_from(other.place, place, kElbowRoom)
                        : place;
        }
        place = around_buildings(around_trunks(place));
        give_up_if_held_up(place);
        unit_.place = place;
    }

    /// Stops a unit that makes no progress, as when its anchor lies in a tent or behind a foe.
    void give_up_if_held_up(Vec2 next) {
        const float gained = distance(unit_.place, unit_.anchor) - distance(next, unit_.anchor);
        const bool is_on_its_way =
            dot(normalized(unit_.velocity), normalized(unit_.anchor - unit_.place)) > 0.99F;
        const bool is_held_up = is_on_its_way && gained < 0.2F * kind_.speed * kStep;
        unit_.seconds_held_up =
            std::max(unit_.seconds_held_up + (is_held_up ? kStep : -kStep), 0.0F);
        if (unit_.seconds_held_up > 0.7F) {
            unit_.anchor = next;
            unit_.seconds_held_up = 0;
        }
    }

    /// Trunks push more slowly than a unit walks, so that no unit is ever caught between two.
    Vec2 around_trunks(Vec2 from) const {
        const kiln::Terrain& ground = content_.valley;
        Vec2 place = from;
        for (std::size_t index = 0; index < ground.scatter_count(); ++index) {
            const kiln::Scatter scatter = ground.scatter(index);
            if (scatter.scene == assets::scene::kPlantsReed) {
                continue;
            }
            for (const kiln::Placement& it : scatter.in_chunk(ground.chunk_at(from.x, from.y))) {
                place = pushed_from(flat(it.position), place, kTrunkRoom);
            }
        }
        return from + normalized(place - from) *
                          std::min(distance(from, place), 0.7F * kind_.speed * kStep);
    }

    Vec2 around_buildings(Vec2 place) const {
        for (std::size_t index = 0; index + 1 < content_.valley.clearing_count(); ++index) {
            for (const Vec2 tent : tents_in(content_.valley.clearing(index))) {
                place = pushed_from(tent, place, kTentRoom);
            }
        }
        return pushed_from(door_of(content_) + Vec2{0, -4}, place, kMoundRoom);
    }

    std::size_t index_;
    Unit& unit_;
    UnitKind kind_;
    Valley& valley_;
    const Content& content_;
    Story& story_;
};

}  // namespace

void step_units(Valley& valley, const Content& content, Story& story) {
    for (std::size_t index = 0; index < valley.units.size(); ++index) {
        if (valley.units[index].is_alive()) {
            Turn(index, valley, content, story).take();
        } else {
            valley.units[index].since_wound += kStep;
        }
    }
}

void wound(Unit& victim, std::size_t attacker, Valley& valley, const Content& content,
           Story& story) {
    const UnitKind kind = *content.units.find(victim.kind);
    const int damage = content.units.find(valley.units[attacker].kind)->damage;
    victim.wounds += static_cast<float>(damage) / static_cast<float>(std::max(kind.health, 1));
    victim.since_wound = 0;
    // A foe with a sword goes for its attacker, or archers could pick off a den's warriors from
    // afar.
    if (victim.side == Side::kFoe && victim.order == Order::kNone &&
        kind.weapon == UnitKind::ChoiceOfWeapon::kSword) {
        victim.order = Order::kAttack;
        victim.target = attacker;
    }
    if (victim.is_alive()) {
        return;
    }
    victim.is_selected = false;
    story.sounds.add(assets::sound::kSoundsFall);
    if (victim.side == Side::kFoe) {
        story.gold += kind.gold;
        story.notify(assets::label::kSlain, kind.name);
    }
}

}  // namespace demo
