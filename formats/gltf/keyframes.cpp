#include "formats/gltf/keyframes.h"

#include <algorithm>
#include <array>

#include "formats/gltf/document.h"

namespace kiln::formats::gltf {
namespace {

/// A frame's time, worked out in another way, must still count as that of the keyframe on it.
constexpr double kSameStepTime = 1e-5;

/// A moment between two keyframes.
struct Segment {
    std::size_t from = 0;
    std::size_t to = 0;
    double fraction = 0;
    double seconds = 0;  ///< From the one keyframe to the other.
};

Segment find_segment(const Keyframes& keys, double time) {
    const std::vector<float>& times = *keys.times;
    const bool is_stepped = keys.interpolation == SamplerInterpolation::kStep;
    const auto next = static_cast<std::size_t>(
        std::ranges::upper_bound(times, time + (is_stepped ? kSameStepTime : 0)) - times.begin());
    const std::size_t last = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times.size() || is_stepped) {
        return {last, last};
    }
    const double seconds = times[next] - times[last];
    return {last, next, (time - times[last]) / seconds, seconds};
}

double linear(const Keyframes& keys, const Segment& segment, std::size_t component) {
    const double from = (*keys.values)[segment.from * keys.width + component];
    const double to = (*keys.values)[segment.to * keys.width + component];
    return from + (to - from) * segment.fraction;
}

double hermite(const Keyframes& keys, const Segment& segment, std::size_t component) {
    enum Part { kInTangent, kValue, kOutTangent };
    const auto part = [&](std::size_t key, Part which) {
        return double{(*keys.values)[(key * 3 + which) * keys.width + component]};
    };
    const double t = segment.fraction;
    const double eased = t * t * (3 - 2 * t);
    const double tangents =
        t * (1 - t) *
        ((1 - t) * part(segment.from, kOutTangent) - t * part(segment.to, kInTangent));
    return (1 - eased) * part(segment.from, kValue) + eased * part(segment.to, kValue) +
           segment.seconds * tangents;
}

}  // namespace

void Keyframes::evaluate(double time, std::span<float> numbers) const {
    const Segment segment = find_segment(*this, time);
    for (std::size_t at = 0; at < width; ++at) {
        numbers[at] = static_cast<float>(interpolation == SamplerInterpolation::kCubicSpline
                                             ? hermite(*this, segment, at)
                                             : linear(*this, segment, at));
    }
}

Vec3 Keyframes::vector_at(double time) const {
    std::array<float, 3> numbers{};
    evaluate(time, numbers);
    return {numbers[0], numbers[1], numbers[2]};
}

Quat Keyframes::rotation_at(double time) const {
    if (interpolation != SamplerInterpolation::kLinear) {
        Vec4 numbers{};
        evaluate(time, numbers);
        return to_rotation(numbers);
    }
    const Segment segment = find_segment(*this, time);
    const auto pose_of = [&](std::size_t key) {
        return Transform{.rotation = to_rotation(std::span(*values).subspan(key * 4).first<4>())};
    };
    return interpolate(pose_of(segment.from), pose_of(segment.to),
                       static_cast<float>(segment.fraction))
        .rotation;
}

}  // namespace kiln::formats::gltf
