// Turns the mouse's clicks into selections and orders.
#pragma once

#include "simulation/valley.h"

namespace demo {

/// Returns the index of the nearest unit under a pixel, unless a hill hides it.
std::optional<std::size_t> unit_at(Vec2 pixel, const Valley& valley, const Content& content);

/// Returns a unit's offset from the middle of its group, on the spiral of a sunflower's seeds.
Vec2 place_in_formation(std::size_t index);

/// Selects units, or gives them an order, as the event asks.
void command(const Event& event, Valley& valley, const Content& content, Story& story);

}  // namespace demo
