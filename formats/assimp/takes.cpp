#include "formats/assimp/takes.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <set>
#include <span>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

constexpr double kLongestTakeSeconds = 3600;

/// A node that turns about a pivot moves along an arc, which needs keys between the file's.
constexpr double kPivotSamplesPerSecond = 60;

using Channels = std::map<std::string, const aiNodeAnim*>;

/// A take's span, in Assimp's ticks from 0.
struct Timing {
    double end = 0;
    double ticks_per_second = 1;

    float seconds(double tick) const { return static_cast<float>(tick / ticks_per_second); }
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

template <class AiKey, class Value>
Value value_at(std::span<const AiKey> keys, double tick, const Value& absent) {
    const auto next = std::ranges::upper_bound(keys, tick, {}, &AiKey::mTime);
    if (keys.empty()) {
        return absent;
    }
    if (next == keys.begin() || next == keys.end()) {
        return value_of(next == keys.begin() ? keys.front() : keys.back());
    }
    const AiKey& last = *(next - 1);
    return blend(value_of(last), value_of(*next), (tick - last.mTime) / (next->mTime - last.mTime));
}

struct Curves {
    explicit Curves(const aiNodeAnim& channel)
        : positions(channel.mPositionKeys, channel.mNumPositionKeys),
          rotations(channel.mRotationKeys, channel.mNumRotationKeys),
          scales(channel.mScalingKeys, channel.mNumScalingKeys) {}

    glm::dmat4 matrix_at(double tick) const {
        const glm::dmat4 identity(1);
        return glm::translate(identity, value_at(positions, tick, glm::dvec3(0))) *
               glm::mat4_cast(value_at(rotations, tick, glm::dquat(1, 0, 0, 0))) *
               glm::scale(identity, value_at(scales, tick, glm::dvec3(1)));
    }

    void add_ticks(std::set<double>& ticks) const {
        const auto add = [&](const auto& key) { ticks.insert(key.mTime); };
        std::ranges::for_each(positions, add);
        std::ranges::for_each(rotations, add);
        std::ranges::for_each(scales, add);
    }

    std::span<const aiVectorKey> positions;
    std::span<const aiQuatKey> rotations;
    std::span<const aiVectorKey> scales;
};

Timing find_timing(const aiAnimation& animation, const Channels& channels) {
    std::set<double> ticks{0};
    for (const auto& [name, channel] : channels) {
        Curves(*channel).add_ticks(ticks);
    }
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
    const Timing timing{*ticks.rbegin(), rate};
    if (!(timing.seconds(timing.end) <= kLongestTakeSeconds)) {
        throw FormatError(fmt::format("the take \"{}\" lasts more than an hour; shorten it",
                                      animation.mName.C_Str()));
    }
    return timing;
}

std::set<double> sample_ticks(const ImportedNode& node, const Channels& channels, Timing timing) {
    std::set<double> ticks{0};
    for (const aiNode* link : node.chain) {
        if (const auto found = channels.find(link->mName.C_Str()); found != channels.end()) {
            Curves(*found->second).add_ticks(ticks);
        }
    }
    const double step = timing.ticks_per_second / kPivotSamplesPerSecond;
    for (int index = 0; node.chain.size() > 1 && index * step < timing.end; ++index) {
        ticks.insert(index * step);
    }
    ticks.erase(ticks.begin(), ticks.lower_bound(0));
    return ticks;
}

glm::dmat4 local_at(const ImportedNode& node, const Channels& channels, double tick) {
    // A channel of the node itself holds its whole transform, that of its own helpers too.
    const std::string name = node.chain.back()->mName.C_Str();
    const bool skips_helpers = channels.contains(name);
    glm::dmat4 local(1);
    for (const aiNode* link : node.chain) {
        const std::string link_name = link->mName.C_Str();
        if (const auto found = channels.find(link_name); found != channels.end()) {
            local *= Curves(*found->second).matrix_at(tick);
        } else if (!skips_helpers || !link_name.starts_with(name + kHelperMark)) {
            local *= to_glm(link->mTransformation);
        }
    }
    return local;
}

/// Leaves out the keys in the middle of a stretch that does not move.
void add_key(std::vector<Key>& keys, const Key& key) {
    const std::size_t count = keys.size();
    if (count >= 1 && keys.back().time >= key.time) {
        return;
    }
    if (count >= 2 && keys[count - 1].local == key.local && keys[count - 2].local == key.local) {
        keys.pop_back();
    }
    keys.push_back(key);
}

SceneTake read_take(const aiAnimation& animation, const Hierarchy& hierarchy) {
    Channels channels;
    std::set<std::uint32_t> moved;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        channels[channel->mNodeName.C_Str()] = channel;
        moved.insert(hierarchy.find(channel->mNodeName.C_Str()));
    }
    moved.erase(kNoIndex);

    const Timing timing = find_timing(animation, channels);
    SceneTake take{animation.mName.C_Str(), "", timing.seconds(timing.end), {}};
    for (const std::uint32_t index : moved) {
        const ImportedNode& node = hierarchy.nodes()[index];
        SceneTrack track{index, {}};
        for (const double tick : sample_ticks(node, channels, timing)) {
            const glm::dmat4 local = hierarchy.space().transform(local_at(node, channels, tick));
            add_key(track.keys, {timing.seconds(tick), decompose(local)});
        }
        take.tracks.push_back(std::move(track));
    }
    return take;
}

}  // namespace

void read_takes(const aiScene& imported, const Hierarchy& hierarchy, Scene& scene) {
    for (const aiAnimation* animation : std::span(imported.mAnimations, imported.mNumAnimations)) {
        scene.takes.push_back(read_take(*animation, hierarchy));
    }
}

}  // namespace kiln::formats
