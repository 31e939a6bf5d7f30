#pragma once

#include <string>

#include "formats/pack/pack_writer.h"
#include "pipeline/kinds/scene/clips/take_samples.h"

namespace kiln::pipeline {

struct FittedClip {
    formats::OwnedEntry entry;

    /// The skin's worst error in meters if even the finest steps miss the bound, and otherwise 0.
    float missed_by = 0;
};

/// Compresses the samples until the skin would be more than `bound` meters from its place when the
/// loader plays the clip. Far from the origin, the bound grows to the precision of a float.
FittedClip fit_clip(const std::string& name, const TakeSamples& samples, const Scene& scene,
                    float bound);

}  // namespace kiln::pipeline
