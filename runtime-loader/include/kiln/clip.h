#pragma once

#include <cstdint>
#include <span>

#include "kiln/layout/clip.h"
#include "kiln/pack.h"
#include "kiln/transform.h"

namespace kiln {

/// An animation. It names nodes and channels by id, so it plays on any scene that has them; see
/// kiln/pose.h.
class Clip {
public:
    static constexpr Kind kKind = Kind::kClip;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Clip> open(Bytes entry);

    /// In seconds.
    float duration() const { return header_.duration; }

    /// They lie evenly from its start to its end.
    std::size_t sample_count() const { return std::size_t{header_.intervals} + 1; }

    std::span<const layout::ChannelTrack> channels() const { return channels_; }
    std::span<const layout::TrackRecord> tracks() const { return tracks_; }

private:
    friend class ClipSampler;

    Bytes bytes_;
    layout::ClipHeader header_;
    std::span<const layout::ChannelTrack> channels_;
    std::span<const layout::TrackRecord> tracks_;
};

/// Decodes one moment of a clip. Call `next` for each of its channels, and then for each of its
/// tracks, in their order. The first and last samples hold before and after the clip.
class ClipSampler {
public:
    ClipSampler(const Clip& clip, float time);

    /// Far into a long clip, a time as a float no longer names one of its samples exactly.
    static ClipSampler at_sample(const Clip& clip, double sample);

    float next(const layout::ChannelTrack& channel);
    Transform next(const layout::TrackRecord& track);

private:
    ClipSampler() = default;

    float take_number();
    float take_curve();
    std::uint32_t bits_at(std::size_t position, std::uint32_t width) const;

    std::span<const float> numbers_;
    std::span<const std::uint8_t> block_;
    std::size_t position_ = 0;     ///< In bits.
    std::uint32_t intervals_ = 1;  ///< Of this block.
    std::uint32_t sample_ = 0;     ///< The last in the block that is not after the moment.
    float fraction_ = 0;
};

}  // namespace kiln
