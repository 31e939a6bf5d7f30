#include "formats/gltf/animations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "formats/gltf/keyframes.h"
#include "formats/scene/frame_rate.h"

namespace kiln::formats::gltf {
namespace {

/// All that a take does to one node.
struct NodeMotion {
    Transform saved;
    std::optional<Keyframes> translation;
    std::optional<Keyframes> rotation;
    std::optional<Keyframes> scale;

    Transform at(double time) const {
        return {translation ? translation->vector_at(time) : saved.translation,
                rotation ? rotation->rotation_at(time) : saved.rotation,
                scale ? scale->vector_at(time) : saved.scale};
    }
};

/// What a take moves. It serves as the take's `evaluate`, and so outlives the file.
struct Motion {
    std::map<std::uint32_t, NodeMotion> nodes;
    std::map<std::uint32_t, Keyframes> weights;  ///< By the first of the channels that they set.

    void operator()(double time, std::span<Transform> locals, std::span<float> values) const {
        for (const auto& [node, motion] : nodes) {
            locals[node] = motion.at(time);
        }
        for (const auto& [channel, keys] : weights) {
            keys.evaluate(time, values.subspan(channel, keys.width));
        }
    }
};

SamplerInterpolation to_interpolation(const std::string& interpolation) {
    if (interpolation == "STEP") {
        return SamplerInterpolation::kStep;
    }
    if (interpolation == "CUBICSPLINE") {
        return SamplerInterpolation::kCubicSpline;
    }
    if (interpolation != "LINEAR") {
        throw_damaged(fmt::format("its keyframes are joined by \"{}\"", interpolation));
    }
    return SamplerInterpolation::kLinear;
}

class TakeReader {
public:
    explicit TakeReader(Reading& reading) : reading_(reading) {}

    SceneTake read(const tinygltf::Animation& animation) {
        Motion motion;
        inputs_.clear();
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            // A channel without a node belongs to an extension, and a node that is in no scene is
            // never seen.
            if (channel.target_node >= 0 &&
                item_at(reading_.node_indices, channel.target_node, "node") != kNoIndex) {
                add_channel(animation, channel, motion);
            }
        }
        const std::vector<double> times = all_times();
        SceneTake take{.name = animation.name,
                       .duration = std::ranges::max(times),
                       .frame_rate = 0,
                       .sample_rate = guess_frame_rate(times),
                       .is_baked = false};
        for (const auto& [node, keys] : motion.nodes) {
            take.nodes.push_back(node);
        }
        for (const auto& [first, keys] : motion.weights) {
            for (std::uint32_t at = 0; at < keys.width; ++at) {
                take.channels.push_back(first + at);
            }
        }
        take.evaluate = std::move(motion);
        return take;
    }

private:
    void add_channel(const tinygltf::Animation& animation,
                     const tinygltf::AnimationChannel& channel, Motion& motion) {
        const tinygltf::AnimationSampler& sampler =
            item_at(animation.samplers, channel.sampler, "animation sampler");
        const std::uint32_t node = reading_.node_indices[channel.target_node];
        const auto motion_of_node = [&]() -> NodeMotion& {
            return motion.nodes.try_emplace(node, reading_.scene.nodes[node].local).first->second;
        };
        const std::vector<std::uint32_t>& weights = reading_.weight_channels[channel.target_node];
        if (!is_in_order(sampler.input)) {
            reading_.omit(fmt::format(R"(the {} of "{}" in the take "{}")", channel.target_path,
                                      reading_.scene.nodes[node].name, animation.name),
                          "export it again, with its keyframes in the order of their times");
        } else if (channel.target_path == "translation") {
            motion_of_node().translation = read_keyframes(sampler, 3);
        } else if (channel.target_path == "rotation") {
            motion_of_node().rotation = read_keyframes(sampler, 4);
        } else if (channel.target_path == "scale") {
            motion_of_node().scale = read_keyframes(sampler, 3);
        } else if (channel.target_path != "weights") {
            reading_.omit(fmt::format(R"(the motion of {} in the take "{}")", channel.target_path,
                                      animation.name),
                          "animate only transforms and blend shapes");
        } else if (!weights.empty()) {
            motion.weights[weights.front()] = read_keyframes(sampler, weights.size());
        }
    }

    Keyframes read_keyframes(const tinygltf::AnimationSampler& sampler, std::size_t width) {
        Keyframes keys{floats_in(sampler.input), floats_in(sampler.output), width,
                       to_interpolation(sampler.interpolation)};
        const std::size_t parts = keys.interpolation == SamplerInterpolation::kCubicSpline ? 3 : 1;
        if (keys.times->empty() || keys.values->size() != keys.times->size() * width * parts) {
            throw_damaged("an animation has more or fewer values than keyframes");
        }
        inputs_.insert(sampler.input);
        return keys;
    }

    bool is_in_order(int input) {
        const std::vector<float>& times = *floats_in(input);
        return inputs_.contains(input) ||
               (std::ranges::all_of(times, [](float it) { return std::isfinite(it); }) &&
                std::ranges::is_sorted(times));
    }

    std::vector<double> all_times() {
        std::vector<double> all{0};
        for (const int input : inputs_) {
            const std::vector<float>& times = *floats_in(input);
            all.insert(all.end(), times.begin(), times.end());
        }
        return all;
    }

    /// Most channels of a take share their times.
    SharedFloats floats_in(int index) {
        SharedFloats& shared = floats_[index];
        if (!shared) {
            const Accessor accessor = reading_.accessor(index);
            std::vector<float> floats(accessor.size() * accessor.width());
            for (std::size_t at = 0; at < floats.size(); ++at) {
                floats[at] = static_cast<float>(
                    accessor.number(at / accessor.width(), at % accessor.width()));
            }
            shared = std::make_shared<const std::vector<float>>(std::move(floats));
        }
        return shared;
    }

    Reading& reading_;
    std::map<int, SharedFloats> floats_;
    std::set<int> inputs_;  ///< The accessors that hold the times of the current take.
};

}  // namespace

void read_animations(Reading& reading) {
    TakeReader reader(reading);
    for (const tinygltf::Animation& animation : reading.model.animations) {
        reading.scene.takes.push_back(reader.read(animation));
    }
}

}  // namespace kiln::formats::gltf
