#pragma once

#include <span>

#include "kiln/layout/clip.h"
#include "kiln/pack.h"

namespace kiln {

/// An animation. It names nodes by id, so it plays on any scene that has them.
class Clip {
public:
    static constexpr Kind kKind = Kind::kClip;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Clip> open(Bytes entry);

    /// In seconds.
    float duration() const { return duration_; }

    /// Empty if the clip does not move this node.
    std::span<const Key> keys(NodeId node) const;

private:
    Bytes bytes_;
    float duration_ = 0;
    std::span<const layout::TrackRecord> tracks_;
};

/// The transform at `time`. The first and last keys hold before and after.
Transform sample(std::span<const Key> keys, float time);

}  // namespace kiln
