#pragma once

#include <array>
#include <string>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/clip.h"

namespace kiln::pipeline {

/// One number over time.
struct SampledCurve {
    std::vector<float> values;  ///< One for each of the clip's samples, or one for all.
    float step = 0;             ///< No value comes back wrong by more than half of this.
};

struct SampledTrack {
    NodeId path;
    NodeId short_name;

    /// In the order of `Transform`. Each rotation lies on the same side as the one before it.
    std::array<SampledCurve, 10> curves;

    /// A component of the rotation that is always well above 0, if there is one.
    std::uint8_t implied = layout::kNoComponent;
};

struct SampledChannel {
    ChannelId id;
    SampledCurve curve;
};

struct SampledClip {
    double duration = 0;

    std::uint32_t intervals = 0;
    std::vector<SampledChannel> channels;
    std::vector<SampledTrack> tracks;
};

/// Packs a clip, whose values must be finite. A step that is finer than a float's precision is
/// widened.
formats::OwnedEntry clip_entry(std::string name, const SampledClip& clip);

}  // namespace kiln::pipeline
