// Takes a bone's travel and turn out of a take, into a track of their own.
#pragma once

#include <optional>
#include <vector>

#include "kiln/layout/clip_motion.h"
#include "pipeline/kinds/scene/clips/take_samples.h"
#include "pipeline/kinds/scene/spec/settings.h"

namespace kiln::pipeline {

struct RootRule {
    std::uint32_t node = kNoIndex;  ///< Among the scene's nodes.

    /// Without these, the track gets X and Z, and the turn if the take ends turned.
    std::optional<std::vector<scene_settings::RootAxis>> axes;
};

struct SplitTake {
    formats::SceneTake in_place;
    std::vector<layout::RootKey> root_keys;  ///< There are none if the take does not pose the node.
};

/// Splits a take so that its pose in place, moved by the track, is its pose as it was. The node
/// then stays over the origin, at its first height and heading, as far as the axes say. Throws
/// `FormatError` if a turn cannot be taken out.
SplitTake split_root_motion(const TakeSamples& samples, const formats::Scene& scene,
                            const RootRule& rule);

}  // namespace kiln::pipeline
