#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/vector.h"

namespace kiln {

struct SpriteFrame {
    TextureId texture;

    /// Its corners in that texture, from 0 to 1.
    Vec2 least_uv;
    Vec2 most_uv;

    /// Its top left corner from the hot spot, and its size, in the artist's pixels with Y down.
    Vec2 offset;
    Vec2 size;

    float seconds = 0;

    /// Whether it is drawn mirrored about the hot spot.
    std::uint8_t flips_x = 0;
    std::uint8_t flips_y = 0;
    std::uint16_t reserved = 0;
};

namespace layout {

struct SpriteHeader {
    static constexpr std::size_t kBareSize = 8;

    Array<SpriteFrame> frames;
};

static_assert(sizeof(SpriteFrame) == 48);

}  // namespace layout
}  // namespace kiln
