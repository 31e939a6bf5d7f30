// animCurveTL is a length over time, TA an angle and TU a plain number. With U for T, the input is
// another attribute: a driven key.
#include <algorithm>
#include <cmath>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/graph/stored_values.h"
#include "formats/scene/curve.h"

namespace kiln::formats::maya {
namespace {

/// Tangent types as a file numbers them, which is not as Maya's API does.
enum Tangent {
    kFixed = 1,
    kLinear = 2,
    kFlat = 3,
    kSmooth = 4,
    kStep = 5,
    kSpline = 9,
    kClamped = 10,
    kPlateau = 16,
    kStepNext = 17,
    kAuto = 18,
    kAutoMix = 27,
    kAutoEase = 28,
};

/// A keyframe and its neighbors. At an end of the curve, the keyframe stands in for the one that is
/// missing.
struct Neighbors {
    Neighbors(const std::vector<CurveKey>& keys, std::size_t index)
        : before(keys[std::max<std::size_t>(index, 1) - 1]),
          key(keys[index]),
          after(keys[std::min(index + 1, keys.size() - 1)]) {}

    /// Limits a slope. It is flat at an end and at a peak, and never so steep as to pass a
    /// neighbor's value.
    double without_overshoot(double wanted) const {
        const double left = slope_between(before, key);
        const double right = slope_between(key, after);
        const double steepest = 3 * std::min(std::abs(left), std::abs(right));
        return left * right > 0 ? std::clamp(wanted, -steepest, steepest) : 0;
    }

    double blended(bool eases) const {
        const double off_center =
            (key.time - before.time) / std::max(after.time - before.time, 1e-12) - 0.5;
        const double share = 0.5 + off_center * (eases ? 0.5 + 2 * off_center * off_center : 1);
        return without_overshoot(
            std::lerp(slope_between(before, key), slope_between(key, after), share));
    }

    bool is_nearly_level() const {
        const auto is_near = [&](const CurveKey& other) {
            return &other != &key && std::abs(other.value - key.value) <= 0.05;
        };
        return is_near(before) || is_near(after);
    }

    const CurveKey& before;
    const CurveKey& key;
    const CurveKey& after;
};

class CurveReader {
public:
    CurveReader(Evaluator& evaluator, const Node& node)
        : node_(node),
          numbers_(evaluator.all_numbers(node)),
          is_driven_(node.type[node.type.size() - 2] == 'U'),
          usual_tangent_(evaluator.constant(node, "tangentType")),
          is_weighted_(evaluator.constant(node, "weightedTangents") != 0) {
        if (evaluator.constant(node, "rotationInterpolation") > 2) {
            refuse(node, "turns by quaternions",
                   "set Curves > Change Rotation Interp to Independent Euler");
        }
        curve_.before = extrapolation(evaluator.constant(node, "preInfinity"));
        curve_.after = extrapolation(evaluator.constant(node, "postInfinity"));
    }

    Curve read() {
        for_each_item(
            node_, "keyTimeValue", [&](std::size_t index, Words& words, const Units& units) {
                const double time = words.number() / (is_driven_ ? 1 : units.frame_rate);
                const double unit = node_.type.back() == 'L' ? units.centimeters : 1;
                if (index != curve_.keys.size() || !std::isfinite(time) ||
                    (index > 0 && time < curve_.keys.back().time)) {
                    throw_damaged("a curve's keyframes are out of order");
                }
                curve_.keys.push_back(
                    {time, words.number() * (node_.type.back() == 'A' ? units.radians : unit)});
            });
        for (std::size_t index = 0; index < curve_.keys.size(); ++index) {
            shape_key(index);
        }
        return std::move(curve_);
    }

private:
    static Extrapolation extrapolation(double number) {
        using enum Extrapolation::Kind;
        constexpr std::array kKinds{kConstant, kSlope,           kConstant,
                                    kCycle,    kCycleWithOffset, kOscillate};
        return {number >= 0 && number < kKinds.size() ? kKinds[static_cast<std::size_t>(number)]
                                                      : kConstant};
    }

    double stored(std::string_view name, std::size_t index, double absent) const {
        const auto found = numbers_.find({name, static_cast<int>(index)});
        return found != numbers_.end() ? found->second : absent;
    }

    void shape_key(std::size_t index) {
        const Neighbors around(curve_.keys, index);
        CurveKey& key = curve_.keys[index];
        const double in = stored("keyTanInType", index, usual_tangent_);
        const double out = stored("keyTanOutType", index, usual_tangent_);
        key.in = in == double{kFixed}
                     ? fixed(stored("keyTanInX", index, 1), stored("keyTanInY", index, 0),
                             key.time - around.before.time)
                     : Handle{slope(in, around, slope_between(around.before, key))};
        key.out = out == double{kFixed}
                      ? fixed(stored("keyTanOutX", index, 1), stored("keyTanOutY", index, 0),
                              around.after.time - key.time)
                      : Handle{slope(out, around, slope_between(key, around.after))};
        key.interpolation = out == double{kStep} ? Interpolation::kConstant : Interpolation::kCubic;
        key.interpolation =
            out == double{kStepNext} ? Interpolation::kConstantNext : key.interpolation;
    }

    /// A stored tangent is in seconds, and three times as long as its handle.
    Handle fixed(double x, double y, double span) const {
        if (is_driven_ && y != 0) {
            refuse(node_, "has a tangent that was turned by hand",
                   "make its tangents linear, spline, flat or auto");
        }
        return {y / std::max(x, 1e-7), is_weighted_ && !is_driven_ && span > 0
                                           ? std::clamp(x / 3 / span, 0.0, 1.0)
                                           : 1.0 / 3};
    }

    double slope(double tangent, const Neighbors& around, double straight) const {
        const double spline = slope_between(around.before, around.after);
        switch (std::abs(tangent) < 100 ? static_cast<int>(tangent) : 0) {
            case kLinear: return straight;
            case kFlat:
            case kStep:
            case kStepNext: return 0;
            case kSmooth:
            case kSpline: return spline;
            case kClamped: return around.is_nearly_level() ? 0 : spline;
            case kPlateau:
            case kAuto: return around.without_overshoot(spline);
            case kAutoMix: return around.blended(false);
            case kAutoEase: return around.blended(true);
            default: refuse(node_, "has a rare kind of tangent", kBakeKeys);
        }
    }

    const Node& node_;
    const std::map<Attribute, double>& numbers_;
    bool is_driven_;
    double usual_tangent_;
    bool is_weighted_;
    Curve curve_;
};

bool is_flat(const Curve& curve) {
    return std::ranges::all_of(curve.keys, [&](const CurveKey& it) {
        return it.value == curve.keys[0].value && it.in.slope == 0 && it.out.slope == 0;
    });
}

}  // namespace

Output evaluate_curve(Evaluator& evaluator, const Node& node, const Attribute& attribute) {
    if (attribute.name != "output") {
        return {};
    }
    if (node.type.back() == 'T') {
        refuse(node, "warps time", kBakeKeys);
    }
    const auto curve = std::make_shared<const Curve>(CurveReader(evaluator, node).read());
    if (is_flat(*curve)) {
        return Number(curve->keys.empty() ? 0 : curve->keys[0].value);
    }
    const auto value_at = [curve](double input) {
        return std::isfinite(input) ? curve->value_at(input) : input;
    };
    const bool follows_time = node.type.starts_with("animCurveT") && node.input("input") == nullptr;
    return follows_time ? Number(value_at, 1) : combine(value_at, evaluator.number(node, "input"));
}

}  // namespace kiln::formats::maya
