// Runs of keyframes share an attribute: the flags of the FBX SDK's FbxAnimCurveDef, and four
// numbers. Those are the keyframe's outgoing slope, the next keyframe's incoming slope, and both
// their weights; or a TCB keyframe's tension, continuity and bias. Automatic slopes are not stored,
// and are worked out here.
#include "formats/fbx/curves.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "formats/bytes/format_error.h"
#include "formats/fbx/arrays.h"

namespace kiln::formats::fbx {
namespace {

enum Flag : std::uint32_t {
    kConstant = 0x2,
    kCubic = 0x8,
    kAuto = 0x100,
    kConstantNext = 0x100,
    kTcb = 0x200,
    kUser = 0x400,
    kClamp = 0x1000,
    kTimeIndependent = 0x2000,
    kClampProgressive = 0x4000,
    kWeightedOut = 0x1000000,
    kWeightedNextIn = 0x2000000,
};

struct KeyAttribute {
    std::uint32_t flags = 0;
    std::array<float, 4> data{};

    bool has(Flag flag) const { return (flags & flag) != 0; }

    /// Returns a handle's weight. Two weights are packed in the bits of the third number, in
    /// 9,999ths.
    double weight(Flag flag, int shift) const {
        return has(flag) ? std::min(1.0, (std::bit_cast<std::uint32_t>(data[2]) >> shift & 0xffff) /
                                             9999.0)
                         : 1.0 / 3;
    }
};

/// From 7.2 on, an ASCII file gives the bits of each number as an integer.
std::vector<float> read_attribute_data(const Record& record, int version) {
    Record raw = record;
    std::vector<float> data;
    if (record.value().kind == Value::Kind::kTextArray && version < 7200) {
        for (const double number : read_reals(record)) {
            data.push_back(static_cast<float>(number));
        }
        return data;
    }
    if (!raw.values.empty() && raw.values[0].element == 'f') {
        raw.values[0].element = 'i';
    }
    for (const std::int64_t bits : read_integers(raw)) {
        data.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    return data;
}

std::vector<KeyAttribute> attributes_by_key(const Record& curve, std::size_t key_count,
                                            int version) {
    const std::vector<std::int64_t> flags = read_integers(curve.child("KeyAttrFlags"));
    const std::vector<std::int64_t> counts = read_integers(curve.child("KeyAttrRefCount"));
    const std::vector<float> data = read_attribute_data(curve.child("KeyAttrDataFloat"), version);
    std::vector<KeyAttribute> attributes;
    attributes.reserve(key_count);
    for (std::size_t run = 0; run < std::min({flags.size(), counts.size(), data.size() / 4});
         ++run) {
        KeyAttribute attribute{static_cast<std::uint32_t>(flags[run])};
        std::copy_n(&data[run * 4], 4, attribute.data.begin());
        attributes.insert(attributes.end(),
                          std::min<std::size_t>(counts[run], key_count - attributes.size()),
                          attribute);
    }
    attributes.resize(key_count);
    return attributes;
}

/// At either end of a curve, the keyframe itself stands in for the missing neighbor.
struct Neighbors {
    const CurveKey& before;
    CurveKey& key;
    const CurveKey& after;

    bool is_at_an_end() const { return before.time == key.time || after.time == key.time; }
};

void set_automatic_slope(const Neighbors& keys, const KeyAttribute& attribute) {
    const auto& [before, key, after] = keys;
    const double left = slope_between(before, key);
    const double right = slope_between(key, after);
    double slope = slope_between(before, after);
    if (!attribute.has(kTimeIndependent) && !keys.is_at_an_end()) {
        const double share = (key.time - before.time) / (after.time - before.time);
        slope = (slope + left * (1 - share) + right * share) / 2;
    }
    const bool is_level = (&before != &key && before.value == key.value) ||
                          (&after != &key && after.value == key.value);
    if (attribute.has(kClamp) && is_level) {
        slope = 0;
    }
    // Neither handle may pass the value of the keyframe that it points at.
    if (attribute.has(kClampProgressive)) {
        const double sign = slope < 0 ? -1 : 1;
        const double steepest = std::min(sign * left / std::max(key.in.weight, 1e-9),
                                         sign * right / std::max(key.out.weight, 1e-9));
        slope = sign * std::clamp(sign * slope, 0.0, steepest > 0 ? steepest : 0.0);
    }
    key.in.slope = slope;
    key.out.slope = slope;
}

/// Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control".
void set_tcb_slopes(const Neighbors& keys, const KeyAttribute& attribute) {
    const auto& [before, key, after] = keys;
    const double tension = attribute.data[0];
    const double continuity = attribute.data[1];
    const double bias = attribute.data[2];
    const double span = after.time - before.time;
    const double scale = span > 0 ? (1 - tension) / span : 0;
    const double left = (key.value - before.value) * (1 + bias) * scale;
    const double right = (after.value - key.value) * (1 - bias) * scale;
    key.in.slope = left * (1 - continuity) + right * (1 + continuity);
    key.out.slope = left * (1 + continuity) + right * (1 - continuity);
}

Interpolation interpolation_of(const KeyAttribute& attribute) {
    if (attribute.has(kConstant)) {
        return attribute.has(kConstantNext) ? Interpolation::kConstantNext
                                            : Interpolation::kConstant;
    }
    return attribute.has(kCubic) ? Interpolation::kCubic : Interpolation::kLinear;
}

void set_handles(std::vector<CurveKey>& keys, const std::vector<KeyAttribute>& attributes) {
    for (std::size_t at = 0; at < keys.size(); ++at) {
        const KeyAttribute& attribute = attributes[at];
        CurveKey& key = keys[at];
        CurveKey& next = keys[std::min(at + 1, keys.size() - 1)];
        const Neighbors neighbors{keys[std::max<std::size_t>(at, 1) - 1], key, next};
        key.interpolation = interpolation_of(attribute);
        key.out = {attribute.data[0], attribute.weight(kWeightedOut, 0)};
        if (&next != &key) {
            next.in = {attribute.has(kTcb) ? 0 : attribute.data[1],
                       attribute.weight(kWeightedNextIn, 16)};
        }
        if (key.interpolation != Interpolation::kCubic) {
            key.out.slope = key.interpolation == Interpolation::kLinear
                                ? slope_between(&next != &key ? key : neighbors.before, next)
                                : 0;
            next.in.slope = &next != &key ? key.out.slope : next.in.slope;
        } else if (attribute.has(kTcb)) {
            set_tcb_slopes(neighbors, attribute);
        } else if (attribute.has(kAuto) && !attribute.has(kUser)) {
            set_automatic_slope(neighbors, attribute);
        }
    }
    keys.front().in.slope = keys.front().out.slope;
}

Extrapolation read_extrapolation(const Record& record) {
    using Kind = Extrapolation::Kind;
    const std::string_view type = record.child("Type").value().bytes;
    const Record& repetition = record.child("Repetition");
    const auto count = static_cast<int>(
        repetition.exists() ? std::clamp<std::int64_t>(repetition.value().integer, -1, INT32_MAX)
                            : -1);
    switch (type.empty() ? 'C' : type[0]) {
        case 'A': return {Kind::kCycleWithOffset, count};
        case 'K': return {Kind::kSlope, count};
        case 'M': return {Kind::kOscillate, count};
        case 'R': return {Kind::kCycle, count};
        default: return {};
    }
}

}  // namespace

double seconds_per_tick(const Document& document) {
    constexpr std::int64_t kOldDefinition = 127;
    const Record& definition =
        document.root.child("FBXHeaderExtension").child("OtherFlags").child("TCDefinition");
    return definition.exists() && definition.value().integer != kOldDefinition ? 1 / 141120000.0
                                                                               : 1 / 46186158000.0;
}

std::optional<Curve> read_curve(const Object& object, const Document& document) {
    const Record& record = *object.record;
    const std::vector<double> ticks = read_reals(record.child("KeyTime"));
    const std::vector<double> values = read_reals(record.child("KeyValueFloat"));
    const auto is_finite = [](double it) { return std::isfinite(it); };
    if (ticks.size() != values.size() || !std::ranges::all_of(ticks, is_finite) ||
        !std::ranges::is_sorted(ticks)) {
        throw_damaged("a curve's keyframes are out of order");
    }
    if (ticks.empty()) {
        return std::nullopt;
    }
    Curve curve{.before = read_extrapolation(record.child("Pre-Extrapolation")),
                .after = read_extrapolation(record.child("Post-Extrapolation"))};
    const double unit = seconds_per_tick(document);
    curve.keys.reserve(ticks.size());
    for (std::size_t at = 0; at < ticks.size(); ++at) {
        curve.keys.push_back({ticks[at] * unit, values[at]});
    }
    set_handles(curve.keys, attributes_by_key(record, ticks.size(), document.version));
    return curve;
}

}  // namespace kiln::formats::fbx
