#include "kiln/sprite.h"

#include <cmath>

#include "kiln/layout/header.h"

namespace kiln {

Result<Sprite> Sprite::open(Bytes entry) {
    const auto header = layout::read_header<layout::SpriteHeader>(entry);
    if (!header) {
        return header.error();
    }
    Sprite sprite;
    sprite.frames_ = view(entry, header->frames);
    for (const SpriteFrame& frame : sprite.frames_) {
        sprite.duration_ += frame.seconds;
    }
    return sprite.duration_ > 0 ? Result(sprite) : Error::kDamaged;
}

SpriteFrame Sprite::frame_at(float seconds) const {
    float left = seconds - std::floor(seconds / duration_) * duration_;
    for (const SpriteFrame& frame : frames_) {
        left -= frame.seconds;
        if (left < 0) {
            return frame;
        }
    }
    return frames_.empty() ? SpriteFrame() : frames_.back();
}

}  // namespace kiln
