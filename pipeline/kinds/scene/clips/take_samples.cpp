#include "pipeline/kinds/scene/clips/take_samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/scene/scene_check.h"

namespace kiln::pipeline {
namespace {

using formats::FormatError;

constexpr double kLongestTake = 3600;
constexpr double kMostNodeSamples = 30e6;
constexpr double kMostSubdivision = 8;
constexpr float kAllowedShare = 1.0F / 2000;

/// Interpolates as the loader does between a clip's samples.
Transform half_way(const Transform& a, const Transform& b) {
    return {(a.translation + b.translation) * 0.5F,
            normalized(a.rotation + b.rotation * (dot(a.rotation, b.rotation) < 0 ? -1.0F : 1.0F)),
            (a.scale + b.scale) * 0.5F};
}

std::vector<std::uint32_t> involved_nodes(const formats::SceneTake& take,
                                          const formats::Scene& scene) {
    std::vector<bool> counts(scene.nodes.size());
    for (const std::uint32_t node : take.nodes) {
        counts[node] = true;
    }
    for (std::size_t node = 0; node < counts.size(); ++node) {
        counts[node] = counts[node] ||
                       (scene.nodes[node].parent != kNoIndex && counts[scene.nodes[node].parent]);
    }
    std::vector<std::uint32_t> nodes;
    for (auto node = static_cast<std::uint32_t>(counts.size()); node-- > 0;) {
        if (counts[node]) {
            nodes.push_back(node);
            counts[std::min(scene.nodes[node].parent, node)] = true;
        }
    }
    return {nodes.rbegin(), nodes.rend()};
}

}  // namespace

TakeSamples::TakeSamples(const formats::SceneTake& take, const formats::Scene& scene,
                         const SkinGauge& gauge)
    : take_(take),
      scene_(scene),
      nodes_(involved_nodes(take, scene)),
      skeleton_(scene, nodes_),
      gauge_(gauge.for_nodes(nodes_)) {
    for (const std::uint32_t node : take.nodes) {
        moved_.push_back(
            static_cast<std::uint32_t>(std::ranges::lower_bound(nodes_, node) - nodes_.begin()));
    }
    const bool is_still = !moves_something(take);
    const double exact = is_still ? 0 : take.duration * take.sample_rate;
    const double frames = std::ceil(exact - 0.01);
    const double most =
        kMostNodeSamples / static_cast<double>(nodes_.size() + take.channels.size() + 1);
    if (const bool fits = take.duration <= kLongestTake && frames <= most; !is_still && !fits) {
        throw FormatError(
            fmt::format("the take \"{}\" lasts {:.0f} s, and the limit is an hour, or 30 million "
                        "for its frames times the nodes that it moves; "
                        "shorten it, or cut it into clips with a rule",
                        take.name, take.duration));
    }
    double intervals = std::max(frames, 0.0);
    const bool is_on_frames = take.is_baked && frames - exact < 0.01;
    while (!is_on_frames && intervals < frames * kMostSubdivision && intervals * 2 <= most) {
        sample(intervals * 2);
        if (!needs_odd_samples()) {
            break;
        }
        intervals *= 2;
    }
    sample(intervals);
}

void TakeSamples::sample(double intervals) {
    intervals_ = static_cast<std::uint32_t>(intervals);
    locals_.clear();
    values_.clear();
    std::vector<Transform> locals(scene_.nodes.size());
    for (const std::uint32_t node : take_.nodes) {
        locals[node] = scene_.nodes[node].local;
    }
    std::vector<float> values(scene_.channels.size());
    for (std::uint32_t at = 0; at <= intervals_; ++at) {
        take_.evaluate(take_.start + (at > 0 ? take_.duration * at / intervals : 0), locals,
                       values);
        std::ranges::transform(take_.nodes, std::back_inserter(locals_),
                               [&](std::uint32_t it) { return locals[it]; });
        std::ranges::transform(take_.channels, std::back_inserter(values_),
                               [&](std::uint32_t it) { return values[it]; });
    }
    const auto is_valid = [](const auto& it) { return is_valid_value(it); };
    if (!std::ranges::all_of(locals_, is_valid) || !std::ranges::all_of(values_, is_valid)) {
        throw FormatError(
            fmt::format("the take \"{}\" has a value that is not a number, as from a division by "
                        "0; fix its keyframes and what they drive",
                        take_.name));
    }
}

bool TakeSamples::needs_odd_samples() const {
    const float allowed = gauge_.model_size() * kAllowedShare;
    std::vector<Transform> between(take_.nodes.size());
    for (std::uint32_t odd = 1; odd < intervals_; odd += 2) {
        std::ranges::transform(locals(odd - 1), locals(odd + 1), between.begin(), half_way);
        const std::vector<Mat4> wanted = worlds_of(locals(odd));
        const std::vector<Mat4> got = worlds_of(between);
        for (std::size_t node = 0; node < wanted.size(); ++node) {
            if (gauge_.error(node, wanted[node], got[node]) > allowed) {
                return true;
            }
        }
        for (std::size_t at = 0; at < take_.channels.size(); ++at) {
            const float miss =
                std::abs((values(odd - 1)[at] + values(odd + 1)[at]) / 2 - values(odd)[at]);
            if (miss * gauge_.channel_reach(take_.channels[at]) > allowed) {
                return true;
            }
        }
    }
    return false;
}

std::span<const Transform> TakeSamples::locals(std::size_t sample) const {
    return std::span(locals_).subspan(sample * take_.nodes.size(), take_.nodes.size());
}

std::span<const float> TakeSamples::values(std::size_t sample) const {
    return std::span(values_).subspan(sample * take_.channels.size(), take_.channels.size());
}

std::vector<Mat4> TakeSamples::worlds_of(std::span<const Transform> moved) const {
    std::vector<Transform> all = skeleton_.saved_locals();
    for (std::size_t at = 0; at < moved.size(); ++at) {
        all[moved_[at]] = moved[at];
    }
    return skeleton_.worlds_of(all);
}

}  // namespace kiln::pipeline
