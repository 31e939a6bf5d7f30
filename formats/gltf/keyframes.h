#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formats/scene/scene.h"

namespace kiln::formats::gltf {

enum class SamplerInterpolation { kStep, kLinear, kCubicSpline };

using SharedFloats = std::shared_ptr<const std::vector<float>>;

/// What one of an animation's samplers gives over time.
struct Keyframes {
    SharedFloats times;  ///< At least one, in order.

    /// `width` numbers for each time. A cubic spline has a tangent before and after each value.
    SharedFloats values;
    std::size_t width = 1;
    SamplerInterpolation interpolation = SamplerInterpolation::kLinear;

    /// Fills `numbers`, of which there are `width`. The first and last keyframes hold outside them.
    void evaluate(double time, std::span<float> numbers) const;

    /// Evaluates vectors, which have a width of 3.
    Vec3 vector_at(double time) const;

    /// Evaluates rotations, which have a width of 4.
    Quat rotation_at(double time) const;
};

}  // namespace kiln::formats::gltf
