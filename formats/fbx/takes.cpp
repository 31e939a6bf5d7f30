#include "formats/fbx/takes.h"

#include <algorithm>
#include <cmath>

#include "formats/fbx/curves.h"
#include "formats/fbx/layers.h"
#include "formats/fbx/omissions.h"
#include "formats/fbx/transforms.h"

namespace kiln::formats::fbx {
namespace {

using Curves = std::vector<std::shared_ptr<const Curve>>;
using Meaning = AnimatedProperty::Meaning;

constexpr double kHighestRate = 240;

double frame_rate(const Properties& settings) {
    constexpr std::array kRates{
        30.0, 120.0, 100.0,  60.0,       50.0, 48.0, 30.0, 30.0,       30 / 1.001, 30 / 1.001,
        25.0, 24.0,  1000.0, 24 / 1.001, 0.0,  96.0, 72.0, 60 / 1.001, 120 / 1.001};
    const auto mode = static_cast<std::uint64_t>(settings.integer("TimeMode"));
    const double rate = mode < kRates.size() && kRates[mode] > 0
                            ? kRates[mode]
                            : settings.number("CustomFrameRate");
    return rate >= 1 && rate <= 1000 ? rate : kRates[0];
}

/// Calls `visit` with each pair of neighboring keyframes between which the value may change.
template <class Visit>
void for_each_move(const Curves& curves, const Visit& visit) {
    for (const auto& curve : curves) {
        for (std::size_t at = 1; at < curve->keys.size(); ++at) {
            const CurveKey& from = curve->keys[at - 1];
            const CurveKey& to = curve->keys[at];
            if (from.value != to.value || from.out.slope != 0 || to.in.slope != 0) {
                visit(from, to);
            }
        }
    }
}

bool keys_are_on_grid(const Curves& curves, double start, double rate) {
    bool all = true;
    const auto is_on_grid = [&](const CurveKey& key) {
        return std::abs(std::remainder((key.time - start) * rate, 1)) < 0.01;
    };
    for_each_move(curves, [&](const CurveKey& from, const CurveKey& to) {
        all = all && is_on_grid(from) && is_on_grid(to);
    });
    return all;
}

/// Motion capture is often keyed at another rate than the file's own.
void choose_sampling(const Curves& curves, SceneTake& take) {
    double shortest = take.duration;
    std::size_t moves = 0;
    std::size_t long_moves = 0;
    for_each_move(curves, [&](const CurveKey& from, const CurveKey& to) {
        shortest = std::min(shortest, to.time - from.time);
    });
    take.sample_rate = std::min(take.frame_rate, kHighestRate);
    bool is_on_grid = keys_are_on_grid(curves, take.start, take.sample_rate);
    if (!is_on_grid && shortest * kHighestRate >= 1 &&
        keys_are_on_grid(curves, take.start, 1 / shortest)) {
        take.sample_rate = std::ceil(take.sample_rate * shortest - 0.01) / shortest;
        is_on_grid = true;
    }
    for_each_move(curves, [&](const CurveKey& from, const CurveKey& to) {
        ++moves;
        long_moves += (to.time - from.time) * take.sample_rate > 1.5 ? 1 : 0;
    });
    // Exporters drop some of the keyframes that they have baked.
    take.is_baked = is_on_grid && long_moves * 2 <= moves;
}

void choose_span(const Object& stack, const Curves& curves, const Document& document,
                 SceneTake& take) {
    const double unit = seconds_per_tick(document);
    double start = stack.properties.number("LocalStart") * unit;
    double stop = stack.properties.number("LocalStop") * unit;
    if (stop <= start && !curves.empty()) {
        start = curves.front()->keys.front().time;
        stop = start;
        for (const auto& curve : curves) {
            start = std::min(start, curve->keys.front().time);
            stop = std::max(stop, curve->keys.back().time);
        }
    }
    take.start = start;
    take.duration = std::max(0.0, stop - start);
}

/// What a take moves. It outlives the file that it was read from.
class Motion {
public:
    Motion(const Reading& reading, const TakeCurves& curves, SceneTake& take)
        : space_(reading.space) {
        std::map<std::uint32_t, NodeMotion> by_node;
        for (const auto& [target, property] : curves.properties) {
            const std::uint32_t node = reading.node_of(target.first);
            const auto known = node != kNoIndex ? transform_properties(*target.first)
                                                : std::span<const TransformProperty>();
            if (const auto found =
                    std::ranges::find(known, target.second, &TransformProperty::name);
                found != known.end()) {
                by_node.try_emplace(node, node, reading.transforms[node], reading.factor_at(node))
                    .first->second.properties.emplace_back(found->member, property);
            }
        }
        for (auto& [node, motion] : by_node) {
            take.nodes.push_back(node);
            nodes_.push_back(std::move(motion));
        }
        for (std::uint32_t index = 0; index < reading.channel_sources.size(); ++index) {
            const ChannelSource& source = reading.channel_sources[index];
            if (const auto found = curves.properties.find({source.object, source.property});
                found != curves.properties.end()) {
                take.channels.push_back(index);
                channels_.push_back({index, source.object->properties.number(source.property),
                                     found->second, source.convert});
            }
        }
    }

    void operator()(double time, std::span<Transform> locals, std::span<float> values) const {
        for (const NodeMotion& motion : nodes_) {
            PivotedTransform transform = motion.saved;
            for (const auto& [member, property] : motion.properties) {
                transform.*member =
                    property.value_at(time, transform.*member, meaning_of(member), transform.order);
            }
            locals[motion.node] = space_.transform(transform.flattened().times(motion.factor));
        }
        for (const ChannelMotion& it : channels_) {
            values[it.channel] =
                static_cast<float>(it.convert(it.property.value_at(time, glm::dvec3(it.saved)).x));
        }
    }

private:
    using Member = glm::dvec3 PivotedTransform::*;

    struct NodeMotion {
        NodeMotion(std::uint32_t index, const PivotedTransform& transform, double own_factor)
            : node(index), saved(transform), factor(own_factor) {}

        std::uint32_t node;
        PivotedTransform saved;
        double factor;
        std::vector<std::pair<Member, AnimatedProperty>> properties;
    };

    struct ChannelMotion {
        std::uint32_t channel;
        double saved;
        AnimatedProperty property;
        std::function<double(double)> convert;
    };

    static Meaning meaning_of(Member member) {
        if (member == &PivotedTransform::rotation) {
            return Meaning::kRotation;
        }
        return member == &PivotedTransform::scale ? Meaning::kScale : Meaning::kNumbers;
    }

    Space space_;
    std::vector<NodeMotion> nodes_;
    std::vector<ChannelMotion> channels_;
};

}  // namespace

void read_takes(Reading& reading) {
    const Document& document = reading.graph.document();
    CurveCache cache(document);
    for (const Object& stack : reading.graph.objects()) {
        if (stack.type != "AnimationStack") {
            continue;
        }
        const TakeCurves curves = read_layers(stack, cache);
        SceneTake take{.name = stack.name, .frame_rate = frame_rate(reading.graph.settings())};
        choose_span(stack, curves.all, document, take);
        choose_sampling(curves.all, take);
        take.evaluate = Motion(reading, curves, take);
        report_unread_animation(curves, reading);
        reading.scene.takes.push_back(std::move(take));
    }
}

}  // namespace kiln::formats::fbx
