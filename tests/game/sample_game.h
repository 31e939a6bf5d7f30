#pragma once

#include <memory>

#include "simulation/game.h"

namespace demo {

/// The game at its start, on a folder of packs.
struct SampleGame {
    explicit SampleGame(const char* folder) {
        if (packs.open(folder) == kiln::Error::kNone) {
            content = *open_content(packs.manifest(), packs.packs());
        }
        start(game, content);
    }

    void wait(float seconds) {
        for (auto steps = std::lround(seconds * kStepsASecond); steps > 0; --steps) {
            step(game, content);
        }
    }

    Vec2 pixel_of(Vec2 place, float above = 0) const {
        const Vec2 pixel =
            game.valley.camera.pixel_of(content.on_ground(place, above)).value_or(Vec2());
        return {std::round(pixel.x), std::round(pixel.y)};
    }

    std::array<kiln::Pack, assets::kPackSlots> slots;
    kiln::MappedPacks packs{slots};
    Content content;
    Game game;
};

}  // namespace demo
