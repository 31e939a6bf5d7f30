// kiln/layout/clip.h describes the curves, and `Clip::open` has checked each batch's rows and
// counts.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "kiln/clip.h"
#include "simd_bits.h"

namespace kiln {
namespace {

using layout::kCurveLevels;
using simd::Float4;

constexpr std::size_t kTrackSlots = layout::kRestComponents.size();

/// Removes up to `count` items from the front of a span, and returns them.
template <class T>
std::span<T> take(std::span<T>& items, std::size_t count) {
    const std::span<T> front = items.first(std::min(count, items.size()));
    items = items.subspan(front.size());
    return front;
}

/// Removes the first number and returns it, or 0 if there is none.
float take_number(std::span<const float>& numbers) {
    if (numbers.empty()) {
        return 0;
    }
    const float number = numbers.front();
    numbers = numbers.subspan(1);
    return number;
}

/// Puts each track at rest, but for the components in `bits_of(track)`, which `value_of` gives.
template <class BitsOf, class ValueOf>
void fill_tracks(std::span<const layout::TrackRecord> tracks, float* values, BitsOf bits_of,
                 ValueOf value_of) {
    for (const layout::TrackRecord& track : tracks) {
        std::memcpy(values, &layout::kRestComponents, sizeof(layout::Components));
        for (unsigned bits = bits_of(track) % (1U << kTrackSlots); bits != 0; bits &= bits - 1) {
            const auto component = static_cast<unsigned>(std::countr_zero(bits));
            values[component] = value_of(track, component);
        }
        values += kTrackSlots;
    }
}

template <class T>
const T* start_of(Bytes entry, layout::Array<T> array) {
    return reinterpret_cast<const T*>(entry.data() + array.offset);
}

/// Reads along the seven rows that make up one moment of a block, a group at a time.
class RowReader {
public:
    RowReader(const layout::LaneWords* words, const layout::CurveBlock& block,
              std::uint32_t intervals, const layout::CurveTerms& terms)
        : words_(words) {
        std::uint32_t start = block.start;
        each_level([&](auto level) {
            positions_[level] = start + terms.rows[level] * block.row_bits[level];
            weights_[level] = simd::splat(terms.weights[level]);
            start += layout::level_size(intervals, level) * block.row_bits[level];
        });
    }

    /// Returns the next group's values, in steps above their least.
    Float4 next(const layout::LevelWidths& widths) {
        Float4 sum;
        each_level([&](auto level) {
            const std::uint32_t position = positions_[level];
            if constexpr (level == 0) {
                sum = to_float(simd::read_bits(words_, position, widths[level]));
            } else {
                const Float4 number = to_float(simd::read_biased(words_, position, widths[level]));
                sum = sum + number * weights_[level];
            }
            positions_[level] = position + widths[level];
        });
        return sum;
    }

private:
    /// A loop that is unrolled whatever the compiler's options, so that the arrays are registers.
    template <class Body>
    static void each_level(Body body) {
        [&]<std::uint32_t... Level>(std::integer_sequence<std::uint32_t, Level...>) {
            (body(std::integral_constant<std::uint32_t, Level>()), ...);
        }(std::make_integer_sequence<std::uint32_t, kCurveLevels>());
    }

    const layout::LaneWords* words_;
    std::array<std::uint32_t, kCurveLevels> positions_;
    std::array<Float4, kCurveLevels> weights_;
};

/// Returns a mask of the lane of a track's implied component, which is empty if it has none.
Float4 implied_lane(const layout::TrackRecord& track) {
    static constexpr std::array<simd::Words, 5> kMasks{
        {{~0U, 0, 0, 0}, {0, ~0U, 0, 0}, {0, 0, ~0U, 0}, {0, 0, 0, ~0U}, {}}};
    return simd::load(&kMasks[std::min<std::size_t>(track.implied - layout::kFirstRotation, 4)]);
}

/// A rotation among a batch's values, with 0 for its implied component.
class PartialRotation {
public:
    PartialRotation(std::span<const layout::TrackRecord> tracks, float* values, std::size_t track)
        : place_(values + track * kTrackSlots + layout::kFirstRotation),
          lane_(implied_lane(tracks[track])),
          others_(simd::load(place_) ^ (simd::load(place_) & lane_)) {}

    Float4 squares() const { return others_ * others_; }
    void complete(Float4 implied) const { simd::store(place_, others_ | (lane_ & implied)); }

private:
    float* place_;
    Float4 lane_;
    Float4 others_;
};

/// Works out the implied components of four tracks at a time. The last track may count twice.
void complete_rotations(std::span<const layout::TrackRecord> tracks, float* values) {
    for (std::size_t first = 0; first < tracks.size(); first += 4) {
        const std::size_t last = tracks.size() - 1;
        const PartialRotation a(tracks, values, first);
        const PartialRotation b(tracks, values, std::min(first + 1, last));
        const PartialRotation c(tracks, values, std::min(first + 2, last));
        const PartialRotation d(tracks, values, std::min(first + 3, last));
        const auto [x, y, z, w] = transpose(a.squares(), b.squares(), c.squares(), d.squares());
        const Float4 rest = simd::splat(1) - ((x + y) + (z + w));
        const Float4 implied = sqrt(rest & less(simd::splat(0), rest));
        a.complete(simd::splat<0>(implied));
        b.complete(simd::splat<1>(implied));
        c.complete(simd::splat<2>(implied));
        d.complete(simd::splat<3>(implied));
    }
}

/// Normalizes the few rotations that have no implied component.
void normalize_rotations(std::span<const layout::TrackRecord> tracks, Transform* locals) {
    for (std::size_t track = 0; track < tracks.size(); ++track) {
        if (tracks[track].implied == layout::kNoComponent) {
            locals[track].rotation = normalized(locals[track].rotation);
        }
    }
}

/// Reads from a block without batches. It ends in 8 spare bytes, so that this can read a word.
std::uint32_t bits_at(std::span<const std::uint8_t> block, std::size_t position,
                      std::uint32_t width) {
    std::uint64_t word = 0;
    if (position / 8 + sizeof word <= block.size()) {
        std::memcpy(&word, &block[position / 8], sizeof word);
    }
    return static_cast<std::uint32_t>(word >> position % 8 & ((std::uint64_t{1} << width) - 1));
}

}  // namespace

ClipSampler::ClipSampler(const Clip& clip, float time)
    : ClipSampler(
          clip, Place{clip.duration() > 0 ? double{time} / clip.duration() * clip.header_.intervals
                                          : 0}) {}

ClipSampler ClipSampler::at_sample(const Clip& clip, double sample) {
    return {clip, Place{sample}};
}

ClipSampler::ClipSampler(const Clip& clip, Place place)
    : bytes_(clip.bytes_),
      channels_(clip.channels()),
      tracks_(clip.tracks()),
      track_batches_(view(bytes_, clip.header_.batches)),
      numbers_(view(bytes_, clip.header_.numbers)) {
    channel_batches_ =
        take(track_batches_, layout::batch_count(channels_.size(), layout::kBatchChannels));
    if (const std::uint32_t intervals = clip.header_.intervals; intervals > 0) {
        const double sample = place.sample > 0 ? std::min<double>(place.sample, intervals) : 0;
        const std::uint32_t key = std::min(static_cast<std::uint32_t>(sample), intervals - 1);
        block_ = key / layout::kBlockIntervals;
        intervals_ = layout::block_intervals(intervals, block_);
        terms_ = layout::curve_terms(intervals_, key % layout::kBlockIntervals,
                                     static_cast<float>(sample - key));
        bits_ = view(bytes_, item(bytes_, clip.header_.blocks, block_));
    }
}

float ClipSampler::next(const layout::ChannelTrack& /*channel*/) {
    if (next_slot_ == end_slot_) {
        end_slot_ = next_channels().size();
        next_slot_ = 0;
    }
    return next_slot_ < end_slot_ ? values_[next_slot_++] : 0;
}

Transform ClipSampler::next(const layout::TrackRecord& /*track*/) {
    if (next_slot_ == end_slot_) {
        end_slot_ = next_tracks().size() * kTrackSlots;
        next_slot_ = 0;
    }
    Transform transform;
    if (next_slot_ + kTrackSlots <= end_slot_) {
        std::memcpy(static_cast<void*>(&transform), &values_[next_slot_], sizeof transform);
        next_slot_ += kTrackSlots;
    }
    return transform;
}

std::span<const float> ClipSampler::next_channels() {
    const auto channels = take(channels_, layout::kBatchChannels);
    const layout::ClipBatch* batch = start_batch(channel_batches_);
    std::ranges::transform(channels, values_.begin(), [&](const layout::ChannelTrack& channel) {
        if (channel.is_curve == 0) {
            return take_number(numbers_);
        }
        return batch != nullptr ? 0 : take_unbatched_curve();
    });
    if (batch != nullptr) {
        decode_curves(*batch);
    }
    return {values_.data(), channels.size()};
}

std::span<const Transform> ClipSampler::next_tracks() {
    const auto tracks = take(tracks_, layout::kBatchTracks);
    if (const layout::ClipBatch* batch = start_batch(track_batches_)) {
        fill_tracks(
            tracks, values_.data(), [](const auto& track) { return track.constants; },
            [constant = numbers_.data()](const auto&, unsigned) mutable { return *constant++; });
        decode_curves(*batch);
    } else if (!tracks.empty()) {
        // Without batches, the only way to the tracks is through the channels.
        while (!channels_.empty()) {
            next_channels();
        }
        fill_tracks(
            tracks, values_.data(),
            [](const auto& track) { return track.constants | track.curves; },
            [&](const auto& track, unsigned component) {
                return (track.curves >> component & 1) != 0 ? take_unbatched_curve()
                                                            : take_number(numbers_);
            });
    }
    auto* locals = reinterpret_cast<Transform*>(values_.data());
    complete_rotations(tracks, values_.data());
    normalize_rotations(tracks, locals);
    return {locals, tracks.size()};
}

/// Takes the first of the batches, whose constants become the numbers. It is null if there is none.
const layout::ClipBatch* ClipSampler::start_batch(std::span<const layout::ClipBatch>& batches) {
    if (batches.empty()) {
        return nullptr;
    }
    numbers_ = view(bytes_, batches.front().constants);
    return take(batches, 1).data();
}

void ClipSampler::decode_curves(const layout::ClipBatch& batch) {
    const std::span groups(start_of(bytes_, batch.groups), batch.groups.count);
    if (groups.empty()) {
        return;
    }
    RowReader rows(start_of(bytes_, batch.words), start_of(bytes_, batch.blocks)[block_],
                   intervals_, terms_);
    const layout::LevelWidths* widths = start_of(bytes_, batch.widths) + block_ * groups.size();
    for (const layout::CurveGroup& group : groups) {
        std::array<float, layout::kLanes> lanes;
        simd::store(&lanes,
                    simd::load(&group.least) + simd::load(&group.step) * rows.next(*widths++));
        values_[group.slots[0]] = lanes[0];
        values_[group.slots[1]] = lanes[1];
        values_[group.slots[2]] = lanes[2];
        values_[group.slots[3]] = lanes[3];
    }
}

float ClipSampler::take_unbatched_curve() {
    constexpr std::uint32_t kWidthBits = 5;
    constexpr std::uint32_t kHeaderBits = (kCurveLevels - 1) * kWidthBits;
    std::uint32_t widths = bits_at(bits_, position_, kHeaderBits);
    std::uint32_t width = widths % (1 << kWidthBits);
    std::size_t position = position_ + kHeaderBits;
    const auto first = static_cast<float>(bits_at(bits_, position, width));
    const auto last = static_cast<float>(bits_at(bits_, position + width, width));
    position += std::size_t{2} * width;
    float sum = first + (last - first) * terms_.weights[1];
    for (std::uint32_t level = layout::kFirstParabola; level < kCurveLevels; ++level) {
        widths >>= kWidthBits;
        width = widths % (1 << kWidthBits);
        const std::uint32_t raised =
            bits_at(bits_, position + std::size_t{terms_.rows[level]} * width, width);
        const auto number = static_cast<std::int32_t>(raised - layout::level_bias(level, width));
        sum += static_cast<float>(number) * terms_.weights[level];
        position += std::size_t{layout::level_size(intervals_, level)} * width;
    }
    position_ = position;
    const float least = take_number(numbers_);
    return least + take_number(numbers_) * sum;
}

}  // namespace kiln
