#include "formats/scene/curve.h"

#include <algorithm>
#include <cmath>

namespace kiln::formats {
namespace {

using Kind = Extrapolation::Kind;

/// A frame's time, worked out in another way, must still count as that of the keyframe on it.
constexpr double kSameTime = 1e-7;

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/// Returns the Bézier parameter at which a segment has gone this fraction of its time.
double parameter_at(double fraction, double out_weight, double in_weight) {
    if (std::abs(out_weight - 1.0 / 3) + std::abs(in_weight - 1.0 / 3) < 1e-9) {
        return fraction;
    }
    double low = 0;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double middle = (low + high) / 2;
        (bezier(0, out_weight, 1 - in_weight, 1, middle) < fraction ? low : high) = middle;
    }
    return (low + high) / 2;
}

double between(const CurveKey& from, const CurveKey& to, double time) {
    const double span = to.time - from.time;
    const double fraction = std::max(0.0, (time - from.time) / span);
    switch (from.interpolation) {
        case Interpolation::kConstant: return from.value;
        case Interpolation::kConstantNext:
            return time - from.time < kSameTime ? from.value : to.value;
        case Interpolation::kLinear: return from.value + (to.value - from.value) * fraction;
        case Interpolation::kCubic: break;
    }
    return bezier(from.value, from.value + from.out.slope * from.out.weight * span,
                  to.value - to.in.slope * to.in.weight * span, to.value,
                  parameter_at(fraction, from.out.weight, to.in.weight));
}

double within(const std::vector<CurveKey>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time + kSameTime, {}, &CurveKey::time);
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    return between(next[-1], *next, time);
}

double beyond(const Curve& curve, double time, bool is_after) {
    const Extrapolation& rule = is_after ? curve.after : curve.before;
    const CurveKey& edge = is_after ? curve.keys.back() : curve.keys.front();
    const CurveKey& far_end = is_after ? curve.keys.front() : curve.keys.back();
    if (rule.kind == Kind::kSlope) {
        return edge.value + (is_after ? edge.out : edge.in).slope * (time - edge.time);
    }
    const double period = edge.time - far_end.time;
    if (rule.kind == Kind::kConstant || period == 0 || rule.repetitions == 0) {
        return edge.value;
    }
    const double cycles = (time - edge.time) / period;
    const double most = rule.repetitions < 0 ? cycles + 1 : rule.repetitions - 1;
    const double finished = std::min(std::floor(cycles + kSameTime), most);
    const double part = std::clamp(cycles - finished, 0.0, 1.0);
    const bool runs_back = rule.kind == Kind::kOscillate && std::fmod(finished, 2) == 0;
    const double offset =
        rule.kind == Kind::kCycleWithOffset ? (edge.value - far_end.value) * (finished + 1) : 0;
    return offset + within(curve.keys, far_end.time + period * (runs_back ? 1 - part : part));
}

}  // namespace

double Curve::value_at(double time) const {
    if (time < keys.front().time - kSameTime || time > keys.back().time + kSameTime) {
        return beyond(*this, time, time > keys.back().time);
    }
    return within(keys, time);
}

}  // namespace kiln::formats
