// kiln/layout/clip.h describes the batches.
#include "pipeline/kinds/scene/entry/clip_entry.h"

#include <algorithm>
#include <cmath>

#include "formats/pack/entry_builder.h"
#include "kiln/clip.h"
#include "pipeline/kinds/scene/entry/curve_packing.h"

namespace kiln::pipeline {
namespace {

class ClipWriter {
public:
    explicit ClipWriter(const SampledClip& clip) : clip_(clip) {}

    formats::OwnedEntry write(std::string name) {
        const std::vector<layout::ChannelTrack> channels = add_channels();
        const std::vector<layout::TrackRecord> tracks = add_tracks();
        const layout::ClipHeader header{.duration = static_cast<float>(clip_.duration),
                                        .intervals = clip_.intervals,
                                        .channels = builder_.add(channels),
                                        .tracks = builder_.add(tracks),
                                        .batches = builder_.add_optional(batches_)};
        return builder_.finish<Clip>(std::move(name), header);
    }

private:
    /// What has been gathered for the next batch.
    struct Gathered {
        std::vector<float> constants;
        std::vector<LeveledCurve> curves;
    };

    std::vector<layout::ChannelTrack> add_channels() {
        std::vector<layout::ChannelTrack> records;
        for (const SampledChannel& channel : clip_.channels) {
            const bool is_curve = add(channel.curve, records.size() % layout::kBatchChannels);
            records.push_back({channel.id, is_curve ? 1U : 0U});
            if (records.size() % layout::kBatchChannels == 0 ||
                &channel == &clip_.channels.back()) {
                finish_batch();
            }
        }
        return records;
    }

    std::vector<layout::TrackRecord> add_tracks() {
        std::vector<layout::TrackRecord> records;
        for (const SampledTrack& track : clip_.tracks) {
            records.push_back(
                add(track, records.size() % layout::kBatchTracks * track.curves.size()));
            if (records.size() % layout::kBatchTracks == 0 || &track == &clip_.tracks.back()) {
                finish_batch();
            }
        }
        return records;
    }

    layout::TrackRecord add(const SampledTrack& track, std::size_t first_slot) {
        layout::TrackRecord record{
            .path = track.path, .short_name = track.short_name, .implied = track.implied};
        for (std::size_t index = 0; index < track.curves.size(); ++index) {
            const SampledCurve& curve = track.curves[index];
            const auto is_at_rest = [&](float it) {
                return std::abs(it - layout::kRestComponents[index]) <= curve.step / 16;
            };
            if (index != track.implied && !std::ranges::all_of(curve.values, is_at_rest)) {
                (add(curve, first_slot + index) ? record.curves : record.constants) |=
                    static_cast<std::uint16_t>(1U << index);
            }
        }
        return record;
    }

    /// Adds a curve to the batch. Returns false if it is stored as a constant.
    bool add(const SampledCurve& curve, std::size_t slot) {
        const auto [least, most] = std::ranges::minmax(curve.values);
        if (most - least <= curve.step) {
            gathered_.constants.push_back(least + (most - least) / 2);
            return false;
        }
        gathered_.curves.push_back(
            level_curve(curve.values, curve.step, static_cast<std::uint16_t>(slot)));
        return true;
    }

    void finish_batch() {
        const PackedCurves packed = pack_curves(gathered_.curves, clip_.intervals);
        batches_.push_back({builder_.add(gathered_.constants), builder_.add(packed.groups),
                            builder_.add(packed.blocks), builder_.add(packed.widths),
                            builder_.add(packed.words, sizeof(layout::LaneWords))});
        gathered_ = {};
    }

    const SampledClip& clip_;
    formats::EntryBuilder builder_ = formats::EntryBuilder::with_header<layout::ClipHeader>();
    Gathered gathered_;
    std::vector<layout::ClipBatch> batches_;
};

}  // namespace

formats::OwnedEntry clip_entry(std::string name, const SampledClip& clip) {
    return ClipWriter(clip).write(std::move(name));
}

}  // namespace kiln::pipeline
