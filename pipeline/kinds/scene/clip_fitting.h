#pragma once

#include <string>

#include "formats/pack/pack_writer.h"
#include "pipeline/kinds/scene/take_samples.h"

namespace kiln::pipeline {

/// Compresses the samples until the skin would be more than `bound` metres from its place when the
/// loader plays the clip. Far from the origin, the bound grows to the precision of a float.
formats::OwnedEntry fit_clip(const std::string& name, const TakeSamples& samples,
                             const Scene& scene, float bound);

}  // namespace kiln::pipeline
