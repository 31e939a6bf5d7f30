#pragma once

#include <span>
#include <vector>

#include "pipeline/scene/skin_gauge.h"

namespace kiln::pipeline {

/// A take at an even rate, from its first moment to its last.
class TakeSamples {
public:
    /// A take that is not baked is sampled up to 8 times as often as its frames, until the poses
    /// between samples are right to a 2,000th of the model's size. Throws `FormatError`.
    TakeSamples(const formats::SceneTake& take, const Skeleton& skeleton, const SkinGauge& gauge);

    const formats::SceneTake& take() const { return take_; }
    std::uint32_t intervals() const { return intervals_; }

    /// Of the take's nodes and channels, in its order.
    std::span<const Transform> locals(std::size_t sample) const;
    std::span<const float> values(std::size_t sample) const;

    /// Of all the scene's nodes, if those of the take have these transforms.
    std::vector<Mat4> worlds_of(std::span<const Transform> moved) const;

private:
    void sample(double intervals);
    bool needs_its_odd_samples(const SkinGauge& gauge) const;

    const formats::SceneTake& take_;
    const Skeleton& skeleton_;
    std::uint32_t intervals_ = 0;
    std::vector<Transform> locals_;
    std::vector<float> values_;
};

}  // namespace kiln::pipeline
