#pragma once

#include "simulation/valley.h"

namespace demo {

/// Aims where the target will be, if it keeps its course.
void shoot(std::size_t archer, const Unit& target, Valley& valley, const Content& content);

void step_missiles(Valley& valley, const Content& content, Story& story);

}  // namespace demo
