// From the mouse to what units are told.
#pragma once

#include "simulation/valley.h"

namespace demo {

/// The nearest under a pixel, unless a hill hides it.
std::optional<std::size_t> unit_at(Vec2 pixel, const Valley& valley, const Content& content);

/// From the middle of a group, on the spiral in which a sunflower has its seeds.
Vec2 place_in_formation(std::size_t index);

void command(const Event& event, Valley& valley, const Content& content, Story& story);

}  // namespace demo
