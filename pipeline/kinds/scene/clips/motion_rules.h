#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/scene/clips/root_track.h"
#include "pipeline/kinds/scene/entry/clip_motion.h"

namespace kiln::pipeline {

/// What the rules say of a scene's loops, root motion and events. It reports what does not fit the
/// scene, and refers to its arguments, which must outlive it.
class MotionRules {
public:
    MotionRules(const formats::Scene& scene, std::span<const formats::SceneTake> clips,
                const SkinGauge& gauge, Conversion& conversion);

    /// Returns one of the clips, with any root motion taken out. Throws `FormatError`.
    SplitTake split(std::size_t clip) const;

    /// Returns what that clip holds beside its curves, given the samples of its take in place. It
    /// warns of a loop whose ends do not meet.
    ClipMotion motion_of(std::size_t clip, const SplitTake& split,
                         const TakeSamples& samples) const;

private:
    void check_names() const;
    bool is_listed(std::size_t clip, std::span<const std::string> patterns) const;

    const formats::Scene& scene_;
    std::span<const formats::SceneTake> clips_;
    const SkinGauge& gauge_;
    Conversion& conversion_;
    RootRule root_;
    std::vector<std::vector<TimedEvent>> rule_events_;
};

}  // namespace kiln::pipeline
