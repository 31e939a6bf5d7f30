// Each track gets an allowance: how far one of its numbers may move the skin. All start generous.
// The clip is then packed, played and measured, and the allowances along each chain whose end is
// too far off are cut, until none is, or nothing is left to cut.
#include "pipeline/kinds/scene/clips/clip_fitting.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "kiln/clip.h"
#include "pipeline/kinds/scene/entry/clip_entry.h"

namespace kiln::pipeline {
namespace {

using layout::kFirstRotation;
using layout::kFirstScale;

constexpr float kFloatPrecision = 5e-7F;

/// This holds even for a bone that carries little here, since a clip may play on another skeleton.
constexpr float kCoarsestRotationStep = 0.0005F;

/// Nearer to 0, an implied component would magnify the errors of the other three.
constexpr float kLeastImplied = 0.5F;

void choose_implied(SampledTrack& track) {
    const std::span rotation = std::span(track.curves).subspan(kFirstRotation, 4);
    float best = kLeastImplied;
    float sign = 1;
    for (std::size_t at = 0; at < rotation.size(); ++at) {
        const auto [least, most] = std::ranges::minmax(rotation[at].values);
        if (std::max(least, -most) > best) {
            best = std::max(least, -most);
            sign = least > 0 ? 1.0F : -1.0F;
            track.implied = static_cast<std::uint8_t>(kFirstRotation + at);
        }
    }
    for (SampledCurve& curve : rotation) {
        std::ranges::transform(curve.values, curve.values.begin(),
                               [&](float it) { return it * sign; });
    }
}

SampledTrack make_track(const TakeSamples& samples, std::size_t index,
                        const layout::NodeRecord& node) {
    SampledTrack track{node.path, node.short_name};
    Quat last;
    for (std::size_t sample = 0; sample <= samples.intervals(); ++sample) {
        Transform local = samples.locals(sample)[index];
        last = local.rotation = local.rotation * (dot(local.rotation, last) < 0 ? -1.0F : 1.0F);
        const auto components = std::bit_cast<layout::Components>(local);
        for (std::size_t at = 0; at < components.size(); ++at) {
            track.curves[at].values.push_back(components[at]);
        }
    }
    choose_implied(track);
    for (SampledCurve& curve : track.curves) {
        if (std::ranges::count(curve.values, curve.values.front()) == std::ssize(curve.values)) {
            curve.values = {curve.values.front()};
        }
    }
    return track;
}

/// Blend shapes take up to half of the bound, and the tracks get what they leave.
SampledCurve make_channel(const TakeSamples& samples, std::size_t index, float gain, float bound) {
    SampledCurve curve;
    for (std::size_t sample = 0; sample <= samples.intervals(); ++sample) {
        curve.values.push_back(samples.values(sample)[index]);
    }
    const auto [least, most] = std::ranges::minmax(curve.values);
    curve.step = gain > 0 ? std::min(bound / gain, 0.01F) : (most - least) / 65535;
    return curve;
}

/// Returns what is left of an allowance whose chain was `excess` times too far off. Small cuts keep
/// a clip small, and harder ones in later rounds make sure that there is a last round.
float cut_allowance(float allowance, float excess, int round) {
    if (round <= 20) {
        return allowance * std::clamp(1 / excess, 0.1F, 0.9F);
    }
    return round <= 30 ? allowance / 4 : 0;
}

class ClipFitter {
public:
    ClipFitter(const TakeSamples& samples, const Scene& scene, float bound)
        : samples_(samples),
          take_(samples.take()),
          nodes_(samples.skeleton().packed().node_records()),
          gauge_(samples.gauge()),
          bound_(bound),
          clip_{take_.duration, samples.intervals()},
          budgets_(take_.nodes.size()) {
        measure_budgets();
        for (std::size_t index = 0; index < take_.channels.size(); ++index) {
            const std::uint32_t channel = take_.channels[index];
            clip_.channels.push_back({scene.channel(channel).id,
                                      make_channel(samples, index, channel_gain(index), bound)});
        }
        for (std::size_t index = 0; index < take_.nodes.size(); ++index) {
            clip_.tracks.push_back(make_track(samples, index, nodes_[samples_.moved()[index]]));
        }
    }

    FittedClip fit(const std::string& name) {
        std::vector<float> allowances(clip_.tracks.size(), bound_ * 0.5F);
        for (int round = 1;; ++round) {
            for (std::size_t index = 0; index < allowances.size(); ++index) {
                set_steps(index, allowances[index]);
            }
            formats::OwnedEntry entry = clip_entry(name, clip_);
            const Errors errors = measure_errors(*Clip::open(entry.bytes));
            bool has_cut = false;
            for (std::size_t index = 0; index < allowances.size(); ++index) {
                const float excess = errors.excess_below[samples_.moved()[index]];
                if (excess > 1 && allowances[index] > 0) {
                    allowances[index] = cut_allowance(allowances[index], excess, round);
                    has_cut = true;
                }
            }
            if (!has_cut) {
                return {std::move(entry), errors.worst_miss};
            }
        }
    }

private:
    /// How much of the allowed error a change of 1 in each part of a node's transform uses up: the
    /// distance by which it moves the skin, at most.
    struct ErrorBudget {
        float translation = 0;
        float rotation = 0;
        float scale = 0;
    };

    struct Errors {
        /// For each node, the worst error at it or below it, as a multiple of the bound.
        std::vector<float> excess_below;
        float worst_miss = 0;  ///< The largest error that is past its bound, in meters.
    };

    /// The clip as the loader plays it, at one sample.
    struct Played {
        std::vector<Mat4> worlds;
        float shape_error = 0;  ///< How far the blend shapes leave any vertex off, at most.
    };

    float channel_gain(std::size_t index) const {
        return gauge_.channel_gain(take_.channels[index]) * growth_;
    }

    void measure_budgets() {
        for (std::size_t sample = 0; sample <= samples_.intervals(); ++sample) {
            const std::vector<Mat4> worlds = samples_.worlds_of(samples_.locals(sample));
            const std::vector<float> reaches = gauge_.reaches(samples_.skeleton(), worlds);
            for (std::size_t node = 0; node < worlds.size() && !take_.channels.empty(); ++node) {
                const float saved = largest_scale(samples_.skeleton().saved_worlds()[node]);
                growth_ = std::max(growth_, saved > 0 ? largest_scale(worlds[node]) / saved : 1);
            }
            for (std::size_t index = 0; index < budgets_.size(); ++index) {
                const std::uint32_t node = samples_.moved()[index];
                const std::uint32_t parent = nodes_[node].parent;
                const float scale = largest_scale(to_matrix(samples_.locals(sample)[index]));
                ErrorBudget& budget = budgets_[index];
                budget.translation = std::max(
                    budget.translation, parent == kNoIndex ? 1 : largest_scale(worlds[parent]));
                budget.rotation = std::max(budget.rotation, 2 * reaches[node]);
                budget.scale = std::max(budget.scale, scale > 0 ? reaches[node] / scale : 0);
            }
        }
    }

    void set_steps(std::size_t index, float allowance) {
        const auto step_for = [&](float gain) { return 2 * allowance / std::max(gain, 1e-9F); };
        const ErrorBudget& budget = budgets_[index];
        for (std::size_t at = 0; at < layout::kRestComponents.size(); ++at) {
            clip_.tracks[index].curves[at].step =
                at < kFirstRotation
                    ? step_for(budget.translation)
                    : std::min(step_for(at < kFirstScale ? budget.rotation : budget.scale),
                               kCoarsestRotationStep);
        }
    }

    Played play(const Clip& clip, std::uint32_t sample) const {
        ClipSampler sampler = ClipSampler::at_sample(clip, sample);
        float shape_error = 0;
        for (std::size_t index = 0; index < take_.channels.size(); ++index) {
            const float miss =
                sampler.next(clip.channels()[index]) - samples_.values(sample)[index];
            shape_error = std::max(shape_error, std::abs(miss) * channel_gain(index));
        }
        std::vector<Transform> locals;
        for (const layout::TrackRecord& track : clip.tracks()) {
            locals.push_back(sampler.next(track));
        }
        return {samples_.worlds_of(locals), shape_error};
    }

    Errors measure_errors(const Clip& clip) const {
        std::vector<float> excesses(nodes_.size());
        float worst_miss = 0;
        const auto excess_of = [&](float error, float bound) {
            worst_miss = std::max(worst_miss, error > bound ? error : 0);
            return error / bound;
        };
        for (std::uint32_t sample = 0; sample <= samples_.intervals(); ++sample) {
            const std::vector<Mat4> wanted = samples_.worlds_of(samples_.locals(sample));
            const auto [got, shape_error] = play(clip, sample);
            excess_of(shape_error, bound_);
            for (std::size_t node = 0; node < nodes_.size(); ++node) {
                const float bound =
                    std::max(bound_, length(transform_point(wanted[node], {})) * kFloatPrecision);
                const float error = gauge_.error(node, wanted[node], got[node]) + shape_error;
                excesses[node] = std::max(excesses[node], excess_of(error, bound));
            }
        }
        for (std::size_t node = nodes_.size(); node-- > 0;) {
            if (const std::uint32_t parent = nodes_[node].parent; parent != kNoIndex) {
                excesses[parent] = std::max(excesses[parent], excesses[node]);
            }
        }
        return {std::move(excesses), worst_miss};
    }

    const TakeSamples& samples_;
    const formats::SceneTake& take_;
    std::span<const layout::NodeRecord> nodes_;
    const SkinGauge& gauge_;
    float bound_;
    SampledClip clip_;
    std::vector<ErrorBudget> budgets_;
    float growth_ = 1;  ///< How many times its saved size any node gets in the clip, at most.
};

}  // namespace

FittedClip fit_clip(const std::string& name, const TakeSamples& samples, const Scene& scene,
                    float bound) {
    return ClipFitter(samples, scene, bound).fit(name);
}

}  // namespace kiln::pipeline
