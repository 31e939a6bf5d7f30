// A clip is a set of curves, each one number sampled at an even rate, cut into blocks of time.
//
// Within a block, a curve is a sum of seven levels. Level 0 is its first keyframe. Level 1 is a
// straight line to its last. Level 2 is a parabola that puts the middle keyframe right; level 3 is
// one over each half, which puts the quarters right; and so on down. A level stores only these
// corrections, in a bit width of its own, so smooth motion costs few bits or none. The build rounds
// each against what the loader will have decoded, so errors do not add up.
//
// So any moment is a weighted sum of seven stored numbers, with the same weights for every curve.
// Four curves share their widths, and are decoded together in the lanes of a vector. Nothing is
// carried from one frame to the next, and a jump costs no more than playing on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/layout/clip_motion.h"

namespace kiln::layout {

inline constexpr std::uint32_t kBlockIntervals = 32;
inline constexpr std::uint32_t kCurveLevels = 7;
inline constexpr std::uint32_t kFirstParabola = 2;

/// Returns the number of blocks in a clip. A block's last keyframe is also the next one's first.
constexpr std::uint32_t block_count(std::uint32_t clip_intervals) {
    return clip_intervals / kBlockIntervals + (clip_intervals % kBlockIntervals > 0 ? 1 : 0);
}

/// Returns the length of one of a clip's blocks. Only the last may be short.
constexpr std::uint32_t block_intervals(std::uint32_t clip_intervals, std::uint32_t block) {
    const std::uint32_t left = clip_intervals - block * kBlockIntervals;
    return left < kBlockIntervals ? left : kBlockIntervals;
}

/// A level of parabolas corrects the keyframes that are odd multiples of its stride.
constexpr std::uint32_t level_stride(std::uint32_t level) { return 2 * kBlockIntervals >> level; }

/// Returns how many numbers a curve has at one level of a block.
constexpr std::uint32_t level_size(std::uint32_t intervals, std::uint32_t level) {
    const std::uint32_t stride = level_stride(level);
    return level < kFirstParabola ? 1 : (intervals - 1 + stride) / (2 * stride);
}

/// Which of each level's numbers make up a moment of a block, and by how much each counts.
struct CurveTerms {
    std::array<std::uint32_t, kCurveLevels> rows{};
    std::array<float, kCurveLevels> weights{};
};

/// Returns the terms for the moment that is `fraction` of the way from a keyframe to the next.
constexpr CurveTerms curve_terms(std::uint32_t intervals, std::uint32_t key, float fraction) {
    CurveTerms terms;
    terms.weights[0] = 1;
    terms.weights[1] = (static_cast<float>(key) + fraction) / static_cast<float>(intervals);
    for (std::uint32_t level = kFirstParabola; level < kCurveLevels; ++level) {
        const std::uint32_t stride = level_stride(level);
        const std::uint32_t start = key & ~(2 * stride - 1);
        const std::uint32_t end = start + 2 * stride < intervals ? start + 2 * stride : intervals;
        const auto arch = [&](std::uint32_t at) {
            return static_cast<float>((at - start) * (end - at));
        };
        if (start + stride < end) {
            const float height = arch(key) + (arch(key + 1) - arch(key)) * fraction;
            terms.rows[level] = key << level >> kCurveLevels;
            terms.weights[level] = height / arch(start + stride);
        }
    }
    return terms;
}

/// Returns what is added to a level's numbers so that none is negative: half their range.
constexpr std::uint32_t level_bias(std::uint32_t level, std::uint32_t width) {
    return level == 0 ? 0 : (1U << width) >> 1;
}

/// Translation, rotation and scale, in the order of `Transform`.
using Components = std::array<float, 10>;
inline constexpr Components kRestComponents{0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
inline constexpr std::size_t kFirstRotation = 3;
inline constexpr std::size_t kFirstScale = 7;
inline constexpr std::uint8_t kNoComponent = 0xff;

/// A component that is neither a constant, nor a curve, nor implied is at rest.
struct TrackRecord {
    NodeId path;
    NodeId short_name;
    std::uint16_t constants = 0;  ///< A bit for each component.
    std::uint16_t curves = 0;

    /// The component of the rotation that is positive and follows from the other three.
    std::uint8_t implied = kNoComponent;
    std::array<std::uint8_t, 3> reserved{};
};

struct ChannelTrack {
    ChannelId channel;
    std::uint32_t is_curve = 0;
    std::uint32_t reserved = 0;
};

/// A batch has this many tracks or channels, and only the last may have fewer. Its values are
/// numbered by *slot*: one for each channel, or ten for each track.
inline constexpr std::size_t kBatchTracks = 128;
inline constexpr std::size_t kBatchChannels = kBatchTracks * kRestComponents.size();

/// The slot of a lane that has no curve, which comes after all others.
inline constexpr std::uint16_t kUnusedSlot = kBatchChannels;

/// Returns how many batches hold this many tracks or channels.
constexpr std::size_t batch_count(std::size_t items, std::size_t batch_size) {
    return (items + batch_size - 1) / batch_size;
}

inline constexpr std::size_t kLanes = 4;
inline constexpr std::uint32_t kMostWidth = 31;

/// Four curves that share their bit widths. A value is `least` plus `step` times the levels' sum.
struct CurveGroup {
    std::array<float, kLanes> least{};
    std::array<float, kLanes> step{};
    std::array<std::uint16_t, kLanes> slots{kUnusedSlot, kUnusedSlot, kUnusedSlot, kUnusedSlot};
};

/// The next 32 bits of each lane's stream, which is read from the low bits up.
using LaneWords = std::array<std::uint32_t, kLanes>;

/// A block's bits are each level's rows in turn. A row has one number of each group.
struct CurveBlock {
    std::uint32_t start = 0;                             ///< In bits of a lane's stream.
    std::array<std::uint16_t, kCurveLevels> row_bits{};  ///< The sum of a level's widths.
    std::uint16_t reserved = 0;
};

using LevelWidths = std::array<std::uint8_t, kCurveLevels>;

/// Tracks or channels that are decoded in one go, and are few enough for the stack.
struct ClipBatch {
    Array<float> constants;  ///< In the order of their slots.
    Array<CurveGroup> groups;
    Array<CurveBlock> blocks;   ///< It is empty if `groups` is.
    Array<LevelWidths> widths;  ///< For each block, those of each group.
    Array<LaneWords> words;     ///< They reach past the word after the one in which the bits end.
};

struct ClipHeader {
    static constexpr std::size_t kBareSize = 40;

    float duration = 0;

    std::uint32_t intervals = 0;  ///< One less than the number of keyframes.
    Array<ChannelTrack> channels;
    Array<TrackRecord> tracks;

    /// A clip without `batches`, as Kiln 0.1 wrote it, has its values here, channels first. A
    /// constant takes one number, and a curve its least value and its step.
    Array<float> numbers;

    /// Each curve in turn has six widths of 5 bits, its first and last keyframes whole in the first
    /// width, and each level of parabolas. A block ends in 8 spare bytes.
    Array<Array<std::uint8_t>> blocks;

    Array<ClipBatch> batches;  ///< Those of the channels, and then those of the tracks.

    Array<RootKey> root_keys;
    Array<EventRecord> events;
    std::uint32_t loops = 0;
};

static_assert(sizeof(TrackRecord) == 24 && sizeof(ChannelTrack) == 16);
static_assert(sizeof(CurveGroup) == 40 && sizeof(CurveBlock) == 20 && sizeof(ClipBatch) == 40);

}  // namespace kiln::layout
