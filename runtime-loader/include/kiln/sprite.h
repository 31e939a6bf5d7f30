#pragma once

#include <span>

#include "kiln/layout/sprite.h"
#include "kiln/pack.h"

namespace kiln {

/// A part of a texture with a hot spot, or an animation of such frames.
class Sprite {
public:
    static constexpr Kind kKind = Kind::kSprite;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Sprite> open(Bytes entry);

    std::span<const SpriteFrame> frames() const { return frames_; }
    float duration() const { return duration_; }

    /// The animation loops.
    SpriteFrame frame_at(float seconds) const;

private:
    std::span<const SpriteFrame> frames_;
    float duration_ = 0;
};

}  // namespace kiln
