#pragma once

#include "simulation/valley.h"

namespace demo {

/// Shoots at where the target will be, if it keeps its course.
void shoot(std::size_t archer, const Unit& target, Valley& valley, const Content& content);

/// Advances the missiles and their trails by `kStep`.
void step_missiles(Valley& valley, const Content& content, Story& story);

}  // namespace demo
