#pragma once

#include <string>

#include "formats/pack/pack_writer.h"
#include "pipeline/kinds/scene/take_samples.h"

namespace kiln::pipeline {

struct FittedClip {
    formats::OwnedEntry entry;

    /// This is 0 if the clip is within its bound. Else the finest steps that a clip can hold were
    /// too coarse, and this is how many meters the skin is off at worst.
    float missed_by = 0;
};

/// Compresses the samples until the skin would be more than `bound` meters from its place when the
/// loader plays the clip. Far from the origin, the bound grows to the precision of a float.
FittedClip fit_clip(const std::string& name, const TakeSamples& samples, const Scene& scene,
                    float bound);

}  // namespace kiln::pipeline
