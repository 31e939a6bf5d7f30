#pragma once

#include <span>

#include "kiln/layout/sprite.h"
#include "kiln/pack.h"

namespace kiln {

/// A view of a part of a texture with a hot spot, or of an animation of such frames. It points into
/// the pack, which must outlive it.
class Sprite {
public:
    static constexpr Kind kKind = Kind::kSprite;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Sprite> open(Bytes entry);

    /// Returns the frames in their order, in the pack's memory.
    std::span<const SpriteFrame> frames() const { return frames_; }

    /// Returns the seconds that all the frames take together.
    float duration() const { return duration_; }

    /// Returns the frame that shows at a time. The animation loops.
    SpriteFrame frame_at(float seconds) const;

private:
    std::span<const SpriteFrame> frames_;
    float duration_ = 0;
};

}  // namespace kiln
