// The state of the scene outside. Lengths are in meters, and a tile is one cell of the terrain.
#pragma once

#include <optional>

#include "simulation/camera.h"
#include "simulation/content.h"
#include "simulation/story.h"

namespace demo {

inline constexpr std::size_t kMostUnits = 64;

/// The hero is larger than life, so as to stand out.
inline constexpr float kHeroScale = 1.4F;

enum class Order { kNone, kMove, kAttack };

struct Unit {
    kiln::RowId kind;
    Side side{};
    Vec2 place;
    Vec2 anchor;  ///< Where it stands when it has nothing else to do.
    Vec2 heading{0, 1};
    Vec2 velocity;
    float wounds = 0;  ///< As a share of its health.
    Order order = Order::kNone;
    std::size_t target = 0;
    bool is_selected = false;
    bool is_winding_up = false;

    float seconds_held_up = 0;
    float since_attack = 100;
    float since_wound = 100;
    float stride = 0;     ///< From 0 for standing to 1 for walking.
    float walk_time = 0;  ///< The hero's, in seconds of its clip.

    /// Returns whether the unit has health left.
    bool is_alive() const { return wounds < 1; }
};

struct Missile {
    Vec3 place;
    Vec3 velocity;
    std::size_t archer = 0;
    float seconds_left = 0;
    float to_next_puff = 0;
};

struct Puff {
    static constexpr float kSpacing = 0.25F;
    static constexpr float kSeconds = 0.45F;

    Vec3 place;
    float seconds = 0;
};

struct Valley {
    FixedList<Unit, kMostUnits> units;  ///< The hero is the first.
    FixedList<Missile, 64> missiles;
    FixedList<Puff, 2048> puffs;
    Camera camera;
    std::optional<Vec2> band_start;  ///< Set while the mouse drags a selection band.
    std::optional<Puff> last_order;
    FixedList<std::size_t, 16> found_dens;

    /// Returns the player's own unit.
    const Unit& hero() const { return units[0]; }
};

/// Returns the first of the clearings, which lead through the valley from the camp to the mine.
kiln::Clearing camp_of(const Content& content);

/// Returns the last clearing, which lies before the mine.
kiln::Clearing gate_of(const Content& content);

/// Returns the place of the mine's entrance.
Vec2 door_of(const Content& content);

/// Returns the place of the sign beside the entrance.
Vec2 sign_of(const Content& content);

/// Returns the places of a clearing's tents.
std::array<Vec2, 2> tents_in(const kiln::Clearing& clearing);

/// Returns whether a living foe is posted in the clearing.
bool is_held(const kiln::Clearing& clearing, const Valley& valley);

/// Places the hero and the troops.
void start_valley(Valley& valley, const Content& content);

/// Advances the valley by `kStep`, and returns whether the hero has gone into the mine.
bool step_valley(Valley& valley, const Input& input, const Content& content, Story& story);

}  // namespace demo
