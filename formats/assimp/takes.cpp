#include "formats/assimp/takes.h"

#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <span>

#include "formats/assimp/gltf_samplers.h"
#include "formats/scene/curve.h"

namespace kiln::formats {
namespace {

template <class Value>
struct Key {
    double time = 0;
    Value value;
    bool is_stepped = false;
};

glm::dvec3 value_of(const aiVectorKey& key) { return {key.mValue.x, key.mValue.y, key.mValue.z}; }

glm::dquat value_of(const aiQuatKey& key) {
    return glm::normalize(glm::dquat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z));
}

glm::dvec3 blend(const glm::dvec3& from, const glm::dvec3& to, double fraction) {
    return glm::mix(from, to, fraction);
}

glm::dquat blend(const glm::dquat& from, const glm::dquat& to, double fraction) {
    return glm::slerp(from, to, fraction);
}

template <class Value>
Value value_at(const std::vector<Key<Value>>& keys, double time, const Value& absent) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key<Value>::time);
    if (keys.empty()) {
        return absent;
    }
    if (next == keys.begin() || next == keys.end()) {
        return next == keys.begin() ? keys.front().value : keys.back().value;
    }
    const Key<Value>& last = next[-1];
    // A frame's time, worked out in another way, must still count as that of the keyframe on it.
    if (last.is_stepped) {
        return next->time - time < 1e-5 ? next->value : last.value;
    }
    return blend(last.value, next->value, (time - last.time) / (next->time - last.time));
}

/// These formats state no frame rate. This is the first usual one that has a frame at each
/// keyframe.
double guess_frame_rate(const std::vector<double>& times) {
    for (const double rate : {30, 24, 25, 60, 48, 50, 120}) {
        if (std::ranges::all_of(
                times, [&](double it) { return std::abs(std::remainder(it * rate, 1)) < 0.01; })) {
            return rate;
        }
    }
    return 30;
}

/// What a take moves, apart from Assimp's scene.
class Motion {
public:
    Motion(const aiAnimation& animation, const GltfSamplers& samplers, const Hierarchy& hierarchy,
           const Scene& scene)
        : space_(hierarchy.space()),
          ticks_per_second_(animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25) {
        for (const aiNodeAnim* it : std::span(animation.mChannels, animation.mNumChannels)) {
            if (const std::uint32_t node = hierarchy.find(it->mNodeName.C_Str());
                node != kNoIndex) {
                const auto steps = [&](const char* path) {
                    return samplers.stepped.contains({it->mNodeName.C_Str(), path});
                };
                nodes_[node] = {
                    read_keys(it->mPositionKeys, it->mNumPositionKeys, steps("translation")),
                    read_keys(it->mRotationKeys, it->mNumRotationKeys, steps("rotation")),
                    read_keys(it->mScalingKeys, it->mNumScalingKeys, steps("scale"))};
            }
        }
        for (const aiMeshMorphAnim* it :
             std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
            const auto own = std::ranges::equal_range(
                scene.channels, hierarchy.find(it->mName.C_Str()), {}, &SceneChannel::node);
            read_weights(*it, own.begin() - scene.channels.begin(), own.size(),
                         samplers.stepped.contains({it->mName.C_Str(), "weights"}));
        }
    }

    SceneTake take(std::string name) const {
        const double rate = guess_frame_rate(times_);
        SceneTake take{.name = std::move(name),
                       .duration = std::ranges::max(times_),
                       .frame_rate = 0,
                       .sample_rate = rate,
                       .is_baked = false,
                       .evaluate = *this};
        for (const auto& [node, keys] : nodes_) {
            take.nodes.push_back(node);
        }
        for (const auto& [channel, curve] : channels_) {
            take.channels.push_back(channel);
        }
        return take;
    }

    void operator()(double time, std::span<Transform> locals, std::span<float> values) const {
        for (const auto& [node, keys] : nodes_) {
            const ExactTransform rest;
            const ExactTransform local{value_at(keys.positions, time, rest.translation),
                                       value_at(keys.rotations, time, rest.rotation),
                                       value_at(keys.scales, time, rest.scale)};
            locals[node] = decompose(space_.transform(local.matrix()));
        }
        for (const auto& [channel, curve] : channels_) {
            values[channel] = static_cast<float>(curve.value_at(time));
        }
    }

private:
    struct NodeKeys {
        std::vector<Key<glm::dvec3>> positions;
        std::vector<Key<glm::dquat>> rotations;
        std::vector<Key<glm::dvec3>> scales;
    };

    double note_time(double tick) { return times_.emplace_back(tick / ticks_per_second_); }

    template <class AiKey>
    auto read_keys(const AiKey* first, std::size_t count, bool is_stepped)
        -> std::vector<Key<decltype(value_of(*first))>> {
        std::vector<Key<decltype(value_of(*first))>> keys;
        for (const AiKey& key : std::span(first, count)) {
            keys.push_back({note_time(key.mTime), value_of(key), is_stepped});
        }
        return keys;
    }

    void read_weights(const aiMeshMorphAnim& weights, std::size_t first_channel, std::size_t count,
                      bool is_stepped) {
        for (const aiMeshMorphKey& key : std::span(weights.mKeys, weights.mNumKeys)) {
            const double time = note_time(key.mTime);
            for (unsigned at = 0; at < key.mNumValuesAndWeights; ++at) {
                if (key.mValues[at] < count) {
                    channels_[static_cast<std::uint32_t>(first_channel + key.mValues[at])]
                        .keys.push_back(
                            {time, key.mWeights[at],
                             is_stepped ? Interpolation::kConstant : Interpolation::kLinear});
                }
            }
        }
    }

    Space space_;
    double ticks_per_second_;
    std::vector<double> times_{0};
    std::map<std::uint32_t, NodeKeys> nodes_;
    std::map<std::uint32_t, Curve> channels_;
};

}  // namespace

void read_takes(const aiScene& imported, Bytes file, const Hierarchy& hierarchy, Scene& scene) {
    std::vector<GltfSamplers> samplers = is_gltf(imported) && imported.HasAnimations()
                                             ? read_gltf_samplers(file)
                                             : std::vector<GltfSamplers>();
    samplers.resize(imported.mNumAnimations);
    for (std::size_t index = 0; index < samplers.size(); ++index) {
        const aiAnimation& animation = *imported.mAnimations[index];
        scene.takes.push_back(
            Motion(animation, samplers[index], hierarchy, scene).take(animation.mName.C_Str()));
        if (samplers[index].has_others) {
            scene.omissions.push_back("the tangents in the take \"" + scene.takes.back().name +
                                      "\" are left out; sample the animation on export");
        }
    }
}

}  // namespace kiln::formats
