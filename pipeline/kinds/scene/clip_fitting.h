#pragma once

#include <string>

#include "formats/pack/pack_writer.h"
#include "pipeline/kinds/scene/take_samples.h"

namespace kiln::pipeline {

/// Packs the samples as coarsely as leaves every node's skin within `bound` metres of its place,
/// when the loader plays the result. Far from the origin, the bound is what floats can tell.
formats::OwnedEntry fit_clip(const std::string& name, const TakeSamples& samples,
                             const Scene& scene, float bound);

}  // namespace kiln::pipeline
