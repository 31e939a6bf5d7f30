#include "formats/assimp/3ds/keyframer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <map>
#include <memory>

#include "formats/bytes/format_error.h"
#include "formats/scene/field_of_view.h"

namespace kiln::formats::studio {
namespace {

using enum Tag;

/// The file does not state a rate, and this is 3D Studio's.
constexpr double kFrameRate = 30;

struct Ordering {
    void add_branch(std::uint32_t index, std::uint32_t parent, std::size_t depth) {
        check_node_depth(depth);
        const auto place = static_cast<std::uint32_t>(ordered.size());
        ordered.push_back(std::move(unordered[index]));
        ordered.back().parent = parent;
        for (const std::uint32_t inner : children[index]) {
            add_branch(inner, place, depth + 1);
        }
    }

    std::vector<KeyframerNode> unordered;
    std::map<std::uint32_t, std::vector<std::uint32_t>> children;
    std::vector<KeyframerNode> ordered;
};

struct DrivenChannel {
    std::uint32_t channel = 0;
    std::uint32_t node = 0;
    Tag track{};
};

float channel_value(const KeyframerNode& node, Tag track, double frame) {
    if (track == kHideTrack) {
        return is_shown(node, frame) ? 1 : 0;
    }
    if (track == kRollTrack) {
        return static_cast<float>(glm::radians(node.roll.value_at(frame, {}).x));
    }
    return vertical_angle(node.fov.value_at(frame, {}).x);
}

struct Motion {
    void evaluate(double time, std::span<Transform> locals, std::span<float> values) const {
        const double frame = time * kFrameRate;
        for (const std::uint32_t node : moving) {
            locals[node] = space.transform(nodes[node].local_at(frame));
        }
        for (const auto& [channel, node, track] : channels) {
            values[channel] = channel_value(nodes[node], track, frame);
        }
    }

    std::vector<KeyframerNode> nodes;
    Space space;
    std::vector<std::uint32_t> moving;
    std::vector<DrivenChannel> channels;
};

void omit_other_tracks(const KeyframerNode& node, std::vector<std::string>& omissions) {
    static const std::map<Tag, const char*> kOthers{{kColorTrack, "color"},
                                                    {kHotspotTrack, "hotspot"},
                                                    {kFalloffTrack, "falloff"},
                                                    {kMorphTrack, "morph"}};
    for (const auto& [tag, what] : kOthers) {
        const Track track(node.chunks, tag);
        const auto differs = [&](const TrackKey& it) {
            return it.value != track.keys().front().value;
        };
        if (track.is_animated() &&
            (tag == kMorphTrack || std::ranges::any_of(track.keys(), differs))) {
            omissions.push_back(
                fmt::format("the animation of the {} of \"{}\" is left out", what, node.name));
        }
    }
}

}  // namespace

KeyframerNode::KeyframerNode(const Chunk& chunk)
    : tag(chunk.tag),
      chunks(chunk.content),
      position(chunks, kPositionTrack),
      rotation(chunks, kRotationTrack),
      scale(chunks, kScaleTrack),
      fov(chunks, kFovTrack),
      roll(chunks, kRollTrack),
      hide(chunks, kHideTrack) {
    Values header(chunks[kNodeHeader]);
    object = header.text();
    header.skip(4);
    parent = header.word();
    name = object == "$$$DUMMY" && chunks.has(kInstanceName) ? Values(chunks[kInstanceName]).text()
                                                             : object;
    name += tag == kTargetNode || tag == kLightTargetNode ? ".Target" : "";
    pivot = chunks.has(kPivot) ? Values(chunks[kPivot]).vector() : pivot;
}

ExactTransform KeyframerNode::local_at(double frame) const {
    // Some exporters write a scale of 0 for one that they do not have.
    const glm::dvec3 size = scale.value_at(frame, glm::dvec3(1));
    return {position.value_at(frame, glm::dvec3(0)), rotation.rotation_at(frame),
            size == glm::dvec3(0) && !scale.is_animated() ? glm::dvec3(1) : size};
}

std::vector<KeyframerNode> read_keyframer(Bytes keyframer) {
    constexpr std::uint32_t kNoParent = 0xffff;
    Ordering ordering;
    std::map<std::uint32_t, std::uint32_t> by_id;
    std::map<std::string, int> namesakes;
    const Chunks chunks(keyframer);
    for (const Chunk& chunk : chunks.all()) {
        if (chunk.tag >= kObjectNode && chunk.tag <= kSpotlightNode) {
            const auto index = static_cast<std::uint32_t>(ordering.unordered.size());
            KeyframerNode& node = ordering.unordered.emplace_back(chunk);
            by_id.emplace(node.chunks.has(kNodeId) ? Values(node.chunks[kNodeId]).word() : index,
                          index);
            const int count = ++namesakes[node.name];
            node.name += count > 1 ? fmt::format("_inst_{}", count) : "";
        }
    }
    by_id.erase(kNoParent);
    for (std::uint32_t index = 0; index < ordering.unordered.size(); ++index) {
        const auto parent = by_id.find(ordering.unordered[index].parent);
        ordering
            .children[parent != by_id.end() && parent->second != index ? parent->second : kNoIndex]
            .push_back(index);
    }
    for (const std::uint32_t index : ordering.children[kNoIndex]) {
        ordering.add_branch(index, kNoIndex, 1);
    }
    if (ordering.ordered.size() < ordering.unordered.size()) {
        throw_damaged("a node is its own ancestor");
    }
    return std::move(ordering.ordered);
}

float vertical_angle(double horizontal_degrees) {
    return static_cast<float>(field_of_view_from_horizontal(horizontal_degrees, kCameraAspect));
}

bool is_shown(const KeyframerNode& node, double frame) {
    const std::vector<TrackKey>& keys = node.hide.keys();
    return (std::ranges::upper_bound(keys, frame + 1e-6, {}, &TrackKey::frame) - keys.begin()) %
               2 ==
           0;
}

void read_take(std::vector<KeyframerNode> nodes, const Space& space, Scene& scene) {
    const auto motion = std::make_shared<Motion>(Motion{std::move(nodes), space});
    SceneTake take{.name = "3DSMasterAnim",
                   .frame_rate = kFrameRate,
                   .sample_rate = kFrameRate,
                   .is_baked = false};
    for (std::uint32_t index = 0; index < motion->nodes.size(); ++index) {
        const KeyframerNode& node = motion->nodes[index];
        const auto add_channel = [&](Tag track, const char* name) {
            take.channels.push_back(static_cast<std::uint32_t>(scene.channels.size()));
            motion->channels.push_back({take.channels.back(), index, track});
            scene.channels.push_back({index, name, channel_value(node, track, 0)});
        };
        if (node.position.is_animated() || node.rotation.is_animated() ||
            node.scale.is_animated()) {
            take.nodes.push_back(index);
        }
        if (node.fov.is_animated()) {
            add_channel(kFovTrack, "field-of-view");
        }
        if (node.roll.is_animated()) {
            add_channel(kRollTrack, "roll");
        }
        if (!node.hide.keys().empty() && node.hide.keys().back().frame > 0) {
            add_channel(kHideTrack, "visibility");
        }
        for (const Track* track :
             {&node.position, &node.rotation, &node.scale, &node.fov, &node.roll, &node.hide}) {
            take.duration = std::max(
                take.duration, track->keys().empty() ? 0 : track->keys().back().frame / kFrameRate);
        }
        omit_other_tracks(node, scene.omissions);
    }
    if (moves_something(take)) {
        motion->moving = take.nodes;
        take.evaluate = std::bind_front(&Motion::evaluate, motion);
        scene.takes.push_back(std::move(take));
    }
}

}  // namespace kiln::formats::studio
