#pragma once

#include <span>
#include <vector>

#include "pipeline/kinds/scene/clips/skin_gauge.h"

namespace kiln::pipeline {

/// A take at an even rate, from its first moment to its last.
class TakeSamples {
public:
    /// Samples a take. One that is not baked is sampled up to 8 times as often as its frames, until
    /// the poses between samples are right to a 2,000th of the model's size. Throws `FormatError`.
    TakeSamples(const formats::SceneTake& take, const formats::Scene& scene,
                const SkinGauge& gauge);

    /// These cover only the nodes that the take moves, and those above and below them, since a
    /// level has many nodes and a take moves few.
    const Skeleton& skeleton() const { return skeleton_; }
    const SkinGauge& gauge() const { return gauge_; }

    /// Returns the index in that skeleton of each of the take's nodes.
    const std::vector<std::uint32_t>& moved() const { return moved_; }

    const formats::SceneTake& take() const { return take_; }
    std::uint32_t intervals() const { return intervals_; }

    /// These return one sample of the take's nodes and channels, in the take's order.
    std::span<const Transform> locals(std::size_t sample) const;
    std::span<const float> values(std::size_t sample) const;

    /// Returns the world matrices of all that skeleton's nodes, if the take's nodes have these
    /// transforms.
    std::vector<Mat4> worlds_of(std::span<const Transform> moved) const;

private:
    void sample(double intervals);
    bool needs_odd_samples() const;

    const formats::SceneTake& take_;
    const formats::Scene& scene_;
    std::vector<std::uint32_t> nodes_;
    Skeleton skeleton_;
    SkinGauge gauge_;
    std::vector<std::uint32_t> moved_;
    std::uint32_t intervals_ = 0;
    std::vector<Transform> locals_;
    std::vector<float> values_;
};

}  // namespace kiln::pipeline
