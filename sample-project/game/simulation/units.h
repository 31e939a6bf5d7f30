#pragma once

#include "simulation/valley.h"

namespace demo {

inline constexpr float kWarriorTiles = 3;
inline constexpr float kArcherTiles = 8;

/// Advances the units by `kStep`. An order comes first. Without one, a warrior goes for a foe that
/// is near and an archer shoots from where it stands, and then each goes back to its anchor.
void step_units(Valley& valley, const Content& content, Story& story);

/// Deals the attacker's damage to the victim.
void wound(Unit& victim, std::size_t attacker, Valley& valley, const Content& content,
           Story& story);

}  // namespace demo
