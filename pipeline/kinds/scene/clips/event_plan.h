#pragma once

#include <span>
#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"
#include "pipeline/kinds/scene/entry/clip_motion.h"

namespace kiln::pipeline {

/// Returns for each clip the events that the rule's `events` gives it. It reports an event that no
/// clip can have.
std::vector<std::vector<TimedEvent>> events_by_rule(std::span<const formats::SceneTake> clips,
                                                    Conversion& conversion);

/// Returns an event for each frame at which an attribute that fits one of the patterns peaks, or
/// reaches a value that it then holds, unless that is 0. The clip must be within the limits that
/// `TakeSamples` checks.
std::vector<TimedEvent> events_by_attributes(const formats::SceneTake& clip, bool loops,
                                             std::span<const std::string> patterns,
                                             const formats::Scene& scene);

}  // namespace kiln::pipeline
