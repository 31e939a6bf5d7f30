#include "kiln/clip.h"

#include <algorithm>
#include <cmath>

#include "bounds.h"

namespace kiln {
namespace {

bool keys_are_sound(std::span<const Key> keys) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const float time = keys[index].time;
        if (!std::isfinite(time) || (index > 0 && time <= keys[index - 1].time)) {
            return false;
        }
    }
    return !keys.empty();
}

}  // namespace

Result<Clip> Clip::open(Bytes entry) {
    const auto header = read_header<layout::ClipHeader>(entry);
    if (!header) {
        return header.error();
    }
    Clip clip;
    clip.bytes_ = entry;
    clip.duration_ = header->duration;
    clip.tracks_ = view(entry, header->tracks);

    bool sound = all_fit(entry, header->tracks) && std::isfinite(clip.duration_);
    const layout::TrackRecord* previous = nullptr;
    for (const layout::TrackRecord& track : clip.tracks_) {
        const bool in_order = previous == nullptr || previous->node.value < track.node.value;
        sound = sound && in_order && keys_are_sound(view(entry, track.keys));
        previous = &track;
    }
    return sound ? Result(clip) : Error::kDamaged;
}

std::span<const Key> Clip::keys(NodeId node) const {
    const auto is_before = [&](const layout::TrackRecord& track) {
        return track.node.value < node.value;
    };
    const auto found = std::partition_point(tracks_.begin(), tracks_.end(), is_before);
    if (found == tracks_.end() || found->node != node) {
        return {};
    }
    return view(bytes_, found->keys);
}

Transform sample(std::span<const Key> keys, float time) {
    if (keys.empty()) {
        return {};
    }
    const auto is_past = [&](const Key& key) { return key.time <= time; };
    const auto next = std::partition_point(keys.begin(), keys.end(), is_past);
    if (next == keys.begin()) {
        return keys.front().local;
    }
    if (next == keys.end()) {
        return keys.back().local;
    }
    const Key& last = *(next - 1);
    return interpolate(last.local, next->local, (time - last.time) / (next->time - last.time));
}

}  // namespace kiln
