#include "formats/glb/animations.h"

#include <algorithm>
#include <set>

#include "formats/glb/nodes.h"
#include "formats/scene/packed_pose.h"
#include "kiln/root_motion.h"

namespace kiln::formats::glb {
namespace {

class AnimationWriter {
public:
    AnimationWriter(const kiln::Scene& scene, const Clip& clip, GlbFile& file)
        : scene_(scene), clip_(clip), file_(file), times_{0} {
        const std::size_t count = std::max(clip.sample_count(), clip.root_key_count());
        const auto intervals = static_cast<double>(count - 1);
        for (std::size_t sample = 1; sample < count && clip.duration() > 0; ++sample) {
            times_.push_back(
                static_cast<float>(clip.duration() * static_cast<double>(sample) / intervals));
        }
    }

    void add_tracks() {
        std::vector<std::vector<Transform>> poses;
        poses.reserve(times_.size());
        for (const float time : times_) {
            poses.push_back(plain_locals(scene_, clip_, time));
        }
        std::set<std::uint32_t> nodes = moving_nodes(poses);
        if (clip_.has_root_motion()) {
            put_back_root_motion(poses, nodes);
        }
        for (const std::uint32_t node : nodes) {
            const auto add_part = [&](const char* path, auto member) {
                std::vector<std::remove_cvref_t<decltype(Transform().*member)>> values(
                    poses.size());
                std::ranges::transform(poses, values.begin(),
                                       [&](const auto& pose) { return pose[node].*member; });
                add_channel(node, path, file_.add_floats(values));
            };
            add_part("translation", &Transform::translation);
            add_part("rotation", &Transform::rotation);
            add_part("scale", &Transform::scale);
        }
    }

    void add_weights(std::span<const MorphedNode> morphed) {
        std::set<std::uint32_t> animated;
        for (const layout::ChannelTrack& track : clip_.channels()) {
            animated.insert(*scene_.find_channel(track.channel));
        }
        std::vector<std::vector<float>> moments;
        for (const float time : animated.empty() ? std::span<float>() : std::span(times_)) {
            moments.push_back(pose_at(scene_, clip_, time).channels);
        }
        for (const auto& [node, channels] : morphed) {
            if (std::ranges::any_of(channels,
                                    [&](std::uint32_t it) { return animated.contains(it); })) {
                add_channel(node, "weights", file_.add_floats(weights_of(channels, moments)));
            }
        }
    }

    void finish(const std::string& name) {
        if (animation_.is_null()) {
            return;
        }
        const std::size_t input = file_.add_floats(times_);
        for (Json& sampler : animation_["samplers"]) {
            sampler["input"] = input;
        }
        animation_["name"] = name;
        add_extras();
        file_.add("animations", std::move(animation_));
    }

private:
    /// A node that undoes its parent's scale moves with that, though the clip has no track for it.
    std::set<std::uint32_t> moving_nodes(const std::vector<std::vector<Transform>>& poses) const {
        std::set<std::uint32_t> nodes;
        for (const layout::TrackRecord& track : clip_.tracks()) {
            nodes.insert(*scene_.find_node(track.path));
        }
        const std::vector<Transform> saved = plain_locals(scene_);
        for (std::uint32_t node = 0; node < saved.size(); ++node) {
            const auto is_scaled = [&](const std::vector<Transform>& pose) {
                return length(pose[node].scale - saved[node].scale) > 1e-4F;
            };
            if (std::ranges::any_of(poses, is_scaled)) {
                nodes.insert(node);
            }
        }
        return nodes;
    }

    /// glTF has no track for root motion, so it goes to the topmost node above each node that
    /// moves.
    void put_back_root_motion(std::vector<std::vector<Transform>>& poses,
                              std::set<std::uint32_t>& nodes) const {
        std::set<std::uint32_t> tops;
        for (std::uint32_t node : nodes) {
            while (scene_.node(node).parent != kNoIndex) {
                node = scene_.node(node).parent;
            }
            tops.insert(node);
        }
        for (std::size_t sample = 0; sample < times_.size(); ++sample) {
            const Transform root = moved_by({}, root_at(clip_, times_[sample]));
            for (const std::uint32_t node : tops) {
                Transform& local = poses[sample][node];
                local.translation = transform_point(to_matrix(root), local.translation);
                local.rotation = normalized(root.rotation * local.rotation);
            }
        }
        nodes.merge(tops);
    }

    void add_extras() {
        if (clip_.loops()) {
            animation_["extras"]["loops"] = true;
        }
        for (std::size_t index = 0; index < clip_.event_count(); ++index) {
            const ClipEvent event = clip_.event(index);
            animation_["extras"]["events"].push_back(
                {{"name", event.name}, {"time", event.time}, {"value", event.value}});
        }
    }

    static std::vector<float> weights_of(const std::vector<std::uint32_t>& channels,
                                         const std::vector<std::vector<float>>& moments) {
        std::vector<float> weights;
        for (const std::vector<float>& values : moments) {
            for (const std::uint32_t channel : channels) {
                weights.push_back(values[channel]);
            }
        }
        return weights;
    }

    void add_channel(std::size_t node, const char* path, std::size_t output) {
        animation_["channels"].push_back({{"sampler", animation_["samplers"].size()},
                                          {"target", {{"node", node}, {"path", path}}}});
        animation_["samplers"].push_back({{"output", output}});
    }

    const kiln::Scene& scene_;
    const Clip& clip_;
    GlbFile& file_;
    std::vector<float> times_;
    Json animation_;
};

}  // namespace

void add_animation(const kiln::Scene& scene, const NamedClip& clip,
                   std::span<const MorphedNode> morphed, GlbFile& file) {
    AnimationWriter writer(scene, clip.clip, file);
    writer.add_tracks();
    writer.add_weights(morphed);
    writer.finish(clip.name);
}

}  // namespace kiln::formats::glb
