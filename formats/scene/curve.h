// An animation curve of one number, as Maya and FBX have it.
#pragma once

#include <vector>

namespace kiln::formats {

enum class Interpolation { kConstant, kConstantNext, kLinear, kCubic };

/// A Bézier handle. Its weight is its share of the time to the keyframe that it points at.
struct Handle {
    double slope = 0;  ///< In units a second.
    double weight = 1.0 / 3;
};

struct CurveKey {
    double time = 0;  ///< In seconds.
    double value = 0;
    Interpolation interpolation = Interpolation::kLinear;  ///< From here to the next keyframe.
    Handle in;
    Handle out;
};

/// Returns the slope of the line between two keyframes, or 0 if no time passes between them.
inline double slope_between(const CurveKey& from, const CurveKey& to) {
    return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

struct Extrapolation {
    enum class Kind { kConstant, kSlope, kCycle, kCycleWithOffset, kOscillate };

    Kind kind = Kind::kConstant;
    int repetitions = -1;  ///< Negative for no end.
};

struct Curve {
    std::vector<CurveKey> keys;  ///< At least one, in order of time.
    Extrapolation before;
    Extrapolation after;

    /// Evaluates the curve at a time in seconds, which may lie outside its keyframes.
    double value_at(double time) const;
};

}  // namespace kiln::formats
