// Each only reads the game.
#pragma once

#include "drawing/renderer.h"

namespace demo {

void draw_valley(const Game& game, const Content& content, Renderer& renderer);

/// Where a unit is drawn. Water is only paint on the ground, so one that wades is sunk into that.
Vec3 feet_of(const Unit& unit, const Content& content);

/// The part of the valley which is flat: the units, their rings and their missiles.
void draw_troops(const Game& game, const Content& content, Renderer& renderer);

void draw_mine(const Mine& mine, const Content& content, Renderer& renderer);

/// Any packed scene, clip or texture.
void draw_viewer(const Game& game, const Content& content, Renderer& renderer);
kiln::Entry viewed_entry(const Game& game, const Content& content);

void draw_hud(const Game& game, const Content& content, const kiln::Argument& player,
              Renderer& renderer);

}  // namespace demo
