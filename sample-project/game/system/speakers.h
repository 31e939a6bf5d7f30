#pragma once

#include <SDL.h>

#include "simulation/game.h"
#include "system/mixer.h"

namespace demo {

/// Plays what the game asks for. Without an audio device it does nothing.
class Speakers {
public:
    Speakers();
    ~Speakers() { SDL_QuitSubSystem(SDL_INIT_AUDIO); }
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;

    /// Plays the game's sounds. Call it at every frame. It mixes on this thread, so nothing is
    /// shared with another.
    void update(const Game& game, const Content& content);

    /// Stops all sounds. Call it before their packs are closed.
    void forget_sounds();

private:
    SDL_AudioDeviceID device_ = 0;
    Mixer mixer_;
    kiln::SoundId music_;
};

}  // namespace demo
