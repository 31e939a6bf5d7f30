// kiln/layout/clip.h describes the blocks.
#include "pipeline/kinds/scene/entry/clip_entry.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "formats/pack/entry_builder.h"
#include "kiln/clip.h"

namespace kiln::pipeline {
namespace {

using layout::kBlockIntervals;

/// The loader decodes in floats, which count no further.
constexpr float kMostSteps = 1 << 24;
constexpr std::size_t kSpareBytes = 8;

class BitWriter {
public:
    void put(std::uint32_t value, std::uint32_t width) {
        waiting_ |= std::uint64_t{value} << count_;
        for (count_ += width; count_ >= 8; count_ -= 8, waiting_ >>= 8) {
            bytes_.push_back(static_cast<std::uint8_t>(waiting_));
        }
    }

    const std::vector<std::uint8_t>& finish() {
        bytes_.push_back(static_cast<std::uint8_t>(waiting_));
        bytes_.resize(bytes_.size() + kSpareBytes - 1);
        return bytes_;
    }

private:
    std::vector<std::uint8_t> bytes_;
    std::uint64_t waiting_ = 0;
    std::uint32_t count_ = 0;
};

/// The bits that hold it in two's complement, and none for 0.
std::uint32_t signed_width(std::int32_t distance) {
    const auto size = static_cast<std::uint32_t>(distance < 0 ? ~distance : distance);
    return distance == 0 ? 0 : static_cast<std::uint32_t>(std::bit_width(size)) + 1;
}

/// `wanted` is in steps above the curve's least value.
void put_block(std::span<const float> wanted, BitWriter& bits) {
    const auto intervals = static_cast<std::uint32_t>(wanted.size() - 1);
    const std::array ends{static_cast<std::uint32_t>(std::lround(wanted.front())),
                          static_cast<std::uint32_t>(std::lround(wanted.back()))};
    // Each by its first sample.
    std::array<layout::Stretch, kBlockIntervals> stretches{
        {{{0, intervals}, {static_cast<float>(ends[0]), static_cast<float>(ends[1])}}}};
    std::array<std::int32_t, kBlockIntervals> distances{};
    std::array<std::uint32_t, layout::kBlockLevels + 1> widths{
        static_cast<std::uint32_t>(std::bit_width(ends[0] | ends[1]))};
    for (std::uint32_t level = 1; level < widths.size(); ++level) {
        const std::uint32_t stride = kBlockIntervals >> level;
        for (std::uint32_t middle = stride; middle < intervals; middle += 2 * stride) {
            const layout::Stretch whole = stretches[middle - stride];
            const float distance = std::round(wanted[middle] - whole.guess(middle));
            stretches[middle - stride] = whole.half(middle, whole.guess(middle) + distance, true);
            stretches[middle] = whole.half(middle, whole.guess(middle) + distance, false);
            distances[middle] = static_cast<std::int32_t>(distance);
            widths[level] = std::max(widths[level], signed_width(distances[middle]));
        }
    }
    for (const std::uint32_t each : widths) {
        bits.put(each, layout::kWidthBits);
    }
    bits.put(ends[0], widths[0]);
    bits.put(ends[1], widths[0]);
    for (std::uint32_t level = 1; level < widths.size(); ++level) {
        const std::uint32_t stride = kBlockIntervals >> level;
        for (std::uint32_t middle = stride; middle < intervals; middle += 2 * stride) {
            bits.put(distances[middle] + (1 << widths[level]) / 2, widths[level]);
        }
    }
}

class ClipWriter {
public:
    explicit ClipWriter(const SampledClip& clip)
        : clip_(clip), blocks_((clip.intervals + kBlockIntervals - 1) / kBlockIntervals) {}

    formats::OwnedEntry write(std::string name) {
        std::vector<layout::ChannelTrack> channels;
        for (const SampledChannel& channel : clip_.channels) {
            channels.push_back({channel.id, add(channel.curve) ? 1U : 0U});
        }
        std::vector<layout::TrackRecord> tracks;
        for (const SampledTrack& track : clip_.tracks) {
            tracks.push_back(add(track));
        }
        auto builder = formats::EntryBuilder::with_header<layout::ClipHeader>();
        std::vector<layout::Array<std::uint8_t>> blocks;
        for (BitWriter& block : blocks_) {
            blocks.push_back(builder.add(block.finish()));
        }
        const layout::ClipHeader header{static_cast<float>(clip_.duration),
                                        clip_.intervals,
                                        builder.add(channels),
                                        builder.add(tracks),
                                        builder.add(numbers_),
                                        builder.add(blocks)};
        return builder.finish<Clip>(std::move(name), header);
    }

private:
    layout::TrackRecord add(const SampledTrack& track) {
        layout::TrackRecord record{
            .path = track.path, .short_name = track.short_name, .implied = track.implied};
        for (std::size_t index = 0; index < track.curves.size(); ++index) {
            const SampledCurve& curve = track.curves[index];
            const auto is_at_rest = [&](float it) {
                return std::abs(it - layout::kRestComponents[index]) <= curve.step / 16;
            };
            if (index != track.implied && !std::ranges::all_of(curve.values, is_at_rest)) {
                (add(curve) ? record.curves : record.constants) |=
                    static_cast<std::uint16_t>(1U << index);
            }
        }
        return record;
    }

    /// False if one number does for it.
    bool add(const SampledCurve& curve) {
        const auto [least, most] = std::ranges::minmax(curve.values);
        if (most - least <= curve.step) {
            numbers_.push_back(least + (most - least) / 2);
            return false;
        }
        // A whole number of steps, so that the extremes come back as they were.
        const float step =
            (most - least) / std::min(std::ceil((most - least) / curve.step), kMostSteps);
        numbers_.insert(numbers_.end(), {least, step});
        std::vector<float> wanted;
        wanted.reserve(curve.values.size());
        for (const float value : curve.values) {
            wanted.push_back((value - least) / std::max(step, std::numeric_limits<float>::min()));
        }
        for (std::size_t block = 0; block < blocks_.size(); ++block) {
            const std::span rest = std::span(wanted).subspan(block * kBlockIntervals);
            put_block(rest.first(std::min<std::size_t>(rest.size(), kBlockIntervals + 1)),
                      blocks_[block]);
        }
        return true;
    }

    const SampledClip& clip_;
    std::vector<BitWriter> blocks_;
    std::vector<float> numbers_;
};

}  // namespace

formats::OwnedEntry clip_entry(std::string name, const SampledClip& clip) {
    return ClipWriter(clip).write(std::move(name));
}

}  // namespace kiln::pipeline
