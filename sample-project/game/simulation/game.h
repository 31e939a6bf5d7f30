// The whole state, and the two calls that change it. Nothing here draws, plays or reads a clock.
#pragma once

#include "simulation/mine.h"
#include "simulation/valley.h"

namespace demo {

enum class Stage { kValley, kMine, kWon };

struct Game {
    Stage stage = Stage::kValley;
    Valley valley;
    Mine mine;
    Story story;
    Input input;

    int steps = 0;
    float seconds = 0;         ///< The world's time, which runs faster while `is_fast`.
    float quest_seconds = 0;   ///< The same, until the game is won.
    std::size_t language = 0;  ///< An index among the manifest's languages.
    bool is_fast = false;
    bool shows_overlay = false;
    bool shows_viewer = false;
    int viewed = 0;  ///< The index of the viewer's asset, which wraps around.
};

/// Returns the id of the language that the game is shown in.
inline kiln::LanguageId language_of(const Game& game, const Content& content) {
    const std::size_t count = content.manifest.language_count();
    return count > 0 ? content.manifest.language(game.language % count).id : kiln::LanguageId();
}

/// Sets up a new game.
void start(Game& game, const Content& content);

/// Applies one input event.
void handle(const Event& event, Game& game, const Content& content);

/// Advances the game by `kStep`.
void step(Game& game, const Content& content);

}  // namespace demo
