// The state of the scene inside. Lengths are in cells of the map.
#pragma once

#include "kiln/grid_ray.h"
#include "simulation/content.h"
#include "simulation/input.h"
#include "simulation/story.h"

namespace demo {

struct Mine {
    Vec2 place;
    Vec2 heading{1, 0};
    float walked = 0;
    float seconds = 0;
    bool has_key = false;
    bool has_ember = false;
    FixedList<kiln::GridPlace, 16> open_doors;
    FixedList<std::uint32_t, 256> taken;  ///< The objects' ids in Tiled, which outlast an edit.

    /// Returns the walls to collide with, without the doors that are open.
    kiln::Grid grid(const Content& content) const {
        return {content.mine, content.walls, open_doors};
    }

    /// Returns where the ghost that follows this path is now.
    Vec2 ghost_on(const kiln::MapObject& path) const;
};

/// Puts the hero at the mine's entrance.
void enter_mine(Mine& mine, const Content& content);

/// Advances the mine by `kStep`, and returns whether the hero has left with the ember.
bool step_mine(Mine& mine, const Input& input, const Content& content, Story& story);

}  // namespace demo
