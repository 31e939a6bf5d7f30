#include "pipeline/kinds/scene/blender/world_motion.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/gtc/type_ptr.hpp>
#include <memory>
#include <set>

namespace kiln::pipeline::blender {
namespace {

constexpr double kNearZero = 1e-7;

glm::dvec3 axis_lengths(const glm::dmat4& matrix) {
    return {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
}

bool is_flat(const glm::dmat4& matrix) {
    return glm::any(glm::lessThan(axis_lengths(matrix), glm::dvec3(kNearZero)));
}
bool is_point(const glm::dmat4& matrix) {
    return glm::all(glm::lessThan(axis_lengths(matrix), glm::dvec3(kNearZero)));
}

/// The world matrices of a node and its parent at one time.
struct WorldPair {
    glm::dmat4 node;
    glm::dmat4 parent;

    /// Artists hide things by scaling them to nothing, and then any transform will do.
    bool is_hidden() const { return is_point(parent) && is_point(node); }

    glm::dmat4 local() const {
        return is_flat(parent) ? glm::dmat4(1) : glm::inverse(parent) * node;
    }

    bool has_local(const glm::dmat4& local, double precision) const {
        const glm::dmat4 miss = parent * local - node;
        return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int column) {
            return glm::length(miss[column]) <= precision * glm::length(node[column]) + kNearZero;
        });
    }
};

bool fits_a_transform(const WorldPair& pair) {
    return pair.is_hidden() || (!is_flat(pair.parent) && !formats::has_shear(pair.local()));
}

WorldPair saved_pair(const WorldMotion& motion, std::uint32_t node, std::uint32_t parent) {
    return {exact(motion.saved[node]),
            parent == kNoIndex ? glm::dmat4(1) : exact(motion.saved[parent])};
}

/// Returns a pair for each sample, or one for all.
std::vector<WorldPair> pairs_in(const WorldClip& clip, const WorldMotion& motion,
                                std::uint32_t node, std::uint32_t parent) {
    const auto samples_of = [&](std::uint32_t it) {
        const auto found = clip.worlds.find(it);
        return found == clip.worlds.end() ? std::span<const Mat4>() : std::span(found->second);
    };
    const std::span<const Mat4> own = samples_of(node);
    const std::span<const Mat4> above = samples_of(parent);
    std::vector<WorldPair> pairs(std::max({own.size(), above.size(), std::size_t{1}}),
                                 saved_pair(motion, node, parent));
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        pairs[at].node = own.empty() ? pairs[at].node : exact(own[at % own.size()]);
        pairs[at].parent = above.empty() ? pairs[at].parent : exact(above[at % above.size()]);
    }
    return pairs;
}

template <class Test>
bool always(const WorldMotion& motion, std::uint32_t node, std::uint32_t parent,
            const Test& holds) {
    return holds(saved_pair(motion, node, parent)) &&
           std::ranges::all_of(motion.clips, [&](const WorldClip& clip) {
               return !clip.worlds.contains(node) ||
                      std::ranges::all_of(pairs_in(clip, motion, node, parent), holds);
           });
}

/// Moves each node to the nearest ancestor under which it has no shear. Returns which nodes are
/// sheared even so, and so cannot be the parents of others.
std::vector<bool> choose_parents(const WorldMotion& motion, formats::Scene& scene) {
    std::vector<bool> is_sheared(scene.nodes.size());
    std::vector<std::size_t> depths(scene.nodes.size());
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const auto suits = [&](std::uint32_t parent) {
            return (parent == kNoIndex || !is_sheared[parent]) &&
                   always(motion, node, parent, fits_a_transform);
        };
        std::uint32_t parent = scene.nodes[node].parent;
        depths[node] = parent == kNoIndex ? 1 : depths[parent] + 1;
        formats::check_node_depth(depths[node]);
        while (parent != kNoIndex && !suits(parent)) {
            parent = scene.nodes[parent].parent;
        }
        is_sheared[node] = parent == kNoIndex && !suits(kNoIndex);
        scene.nodes[node].parent = is_sheared[node] ? scene.nodes[node].parent : parent;
    }
    return is_sheared;
}

/// Reports the sheared nodes that carry a mesh or a skin.
void report_shear(const std::vector<bool>& is_sheared, formats::Scene& scene) {
    std::set<std::uint32_t> carriers;
    for (const Instance& instance : scene.instances) {
        carriers.insert(instance.node);
    }
    for (const formats::BindPlace& place : scene.bind_places) {
        carriers.insert(place.node);
    }
    std::erase_if(carriers, [&](std::uint32_t it) { return !is_sheared[it]; });
    if (!carriers.empty()) {
        scene.omissions.push_back(fmt::format(
            "\"{}\"{}: a pack cannot hold the shear that this gets from an uneven scale; apply the "
            "scale of its parents, or scale them evenly",
            scene.nodes[*carriers.begin()].name,
            carriers.size() > 1 ? fmt::format(" and {} more", carriers.size() - 1) : ""));
    }
}

/// Returns a local transform for each sample. A sample that is scaled to zero has no rotation of
/// its own, and takes that of the sample before.
std::vector<Transform> locals_of(const std::vector<WorldPair>& pairs) {
    const auto shown = std::ranges::find_if_not(pairs, is_point, &WorldPair::node);
    Transform last = formats::decompose((shown == pairs.end() ? pairs.front() : *shown).local());
    std::vector<Transform> locals;
    for (const WorldPair& pair : pairs) {
        Transform local = pair.is_hidden() ? last : formats::decompose(pair.local());
        local.rotation = is_point(pair.node) ? last.rotation : local.rotation;
        locals.push_back(last = local);
    }
    return locals;
}

template <class Value>
struct SampledTrack {
    std::uint32_t target = 0;
    std::vector<Value> samples;

    /// `share` is the part of the clip that has passed.
    template <class Blend>
    Value at(double share, const Blend& blend) const {
        const double place = share * static_cast<double>(samples.size() - 1);
        const auto before = static_cast<std::size_t>(place);
        return blend(samples[before], samples[std::min(before + 1, samples.size() - 1)],
                     static_cast<float>(place - std::floor(place)));
    }
};

std::vector<SampledTrack<Transform>> node_tracks(const WorldMotion& motion, const WorldClip& clip,
                                                 const formats::Scene& scene) {
    const std::set<std::uint32_t> held(clip.take.nodes.begin(), clip.take.nodes.end());
    std::vector<SampledTrack<Transform>> tracks;
    for (const auto& [node, worlds] : clip.worlds) {
        const std::uint32_t parent = scene.nodes[node].parent;
        const glm::dmat4 saved = saved_pair(motion, node, parent).local();
        const std::vector<WorldPair> pairs = pairs_in(clip, motion, node, parent);
        const auto is_as_saved = [&](const WorldPair& it) { return it.has_local(saved, 2e-6); };
        if (held.contains(node) || !std::ranges::all_of(pairs, is_as_saved)) {
            tracks.push_back({node, locals_of(pairs)});
        }
    }
    return tracks;
}

std::vector<SampledTrack<float>> channel_tracks(const WorldClip& clip,
                                                const formats::Scene& scene) {
    const std::set<std::uint32_t> held(clip.take.channels.begin(), clip.take.channels.end());
    std::vector<SampledTrack<float>> tracks;
    for (std::size_t column = 0; column < clip.channels.size(); ++column) {
        const std::uint32_t channel = clip.channels[column];
        std::vector<float> samples(std::max<std::size_t>(clip.sample_count, 1));
        for (std::size_t at = 0; at < samples.size(); ++at) {
            samples[at] = clip.values.at(at * clip.channels.size() + column);
        }
        const auto is_as_saved = [&](float it) { return it == scene.channels.at(channel).saved; };
        if (held.contains(channel) || !std::ranges::all_of(samples, is_as_saved)) {
            tracks.push_back({channel, std::move(samples)});
        }
    }
    return tracks;
}

struct SampledClip {
    double start = 0;
    double duration = 0;
    std::vector<SampledTrack<Transform>> nodes;
    std::vector<SampledTrack<float>> channels;

    void evaluate(double time, std::span<Transform> locals, std::span<float> values) const {
        const double share = duration > 0 ? std::clamp((time - start) / duration, 0.0, 1.0) : 0;
        for (const SampledTrack<Transform>& track : nodes) {
            locals[track.target] = track.at(share, interpolate);
        }
        for (const SampledTrack<float>& track : channels) {
            values[track.target] =
                track.at(share, [](float a, float b, float part) { return std::lerp(a, b, part); });
        }
    }
};

formats::SceneTake make_take(const WorldMotion& motion, const WorldClip& clip,
                             const formats::Scene& scene) {
    formats::SceneTake take = clip.take;
    const auto samples = std::make_shared<const SampledClip>(SampledClip{
        take.start, take.duration, node_tracks(motion, clip, scene), channel_tracks(clip, scene)});
    take.sample_rate = take.duration > 0
                           ? static_cast<double>(clip.sample_count - 1) / take.duration
                           : take.frame_rate;
    take.nodes.resize(samples->nodes.size());
    std::ranges::transform(samples->nodes, take.nodes.begin(), &SampledTrack<Transform>::target);
    take.channels.resize(samples->channels.size());
    std::ranges::transform(samples->channels, take.channels.begin(), &SampledTrack<float>::target);
    take.evaluate = std::bind_front(&SampledClip::evaluate, samples);
    return take;
}

}  // namespace

glm::dmat4 exact(const Mat4& matrix) { return glm::make_mat4(matrix.values.data()); }

bool stays_on(const WorldMotion& motion, std::uint32_t node, std::uint32_t other) {
    const glm::dmat4 place = saved_pair(motion, node, other).local();
    return always(motion, node, other,
                  [&](const WorldPair& it) { return it.has_local(place, 1e-4); });
}

void set_local_motion(const WorldMotion& motion, formats::Scene& scene) {
    report_shear(choose_parents(motion, scene), scene);
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
        scene.nodes[node].local =
            formats::decompose(saved_pair(motion, node, scene.nodes[node].parent).local());
    }
    for (const WorldClip& clip : motion.clips) {
        formats::SceneTake take = make_take(motion, clip, scene);
        if (moves_something(take)) {
            scene.takes.push_back(std::move(take));
        }
    }
}

}  // namespace kiln::pipeline::blender
