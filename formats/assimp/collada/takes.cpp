#include "formats/assimp/collada/takes.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>

#include "formats/assimp/collada/tracks.h"
#include "formats/assimp/collada/transforms.h"
#include "formats/assimp/words.h"
#include "formats/bytes/format_error.h"
#include "formats/scene/frame_rate.h"

namespace kiln::formats::collada {
namespace {

using SharedTrack = std::shared_ptr<const Track>;
using Tracks = std::vector<SharedTrack>;

/// Channels and clips can share their keyframes, so a small file can ask for many.
constexpr std::size_t kMostKeys = 30'000'000;

struct DrivenStep {
    std::size_t step = 0;
    SharedTrack track;
};

struct MovingNode {
    std::vector<std::uint32_t> copies;
    std::vector<TransformStep> steps;
    std::vector<DrivenStep> driven;
};

struct MovingValue {
    Drivable value;
    SharedTrack track;
    std::size_t curve = 0;
};

/// What a take moves. It outlives the document.
struct Motion {
    void evaluate(double time, std::span<Transform> locals, std::span<float> channels) const {
        for (const auto& [element, node] : nodes) {
            std::vector<TransformStep> steps = node.steps;
            for (const auto& [step, track] : node.driven) {
                track->apply(time, steps[step].numbers);
            }
            const Transform local = decompose(space.transform(product_of(steps)));
            for (const std::uint32_t copy : node.copies) {
                locals[copy] = local;
            }
        }
        for (const auto& [value, track, curve] : values) {
            channels[value.channel] =
                static_cast<float>(value.convert(track->curves[curve].value_at(time)));
        }
    }

    Space space;
    std::map<const XmlNode*, MovingNode> nodes;
    std::vector<MovingValue> values;
};

/// Exporters key every value of an object, whether or not it changes.
bool ever_changes(const Track& track) {
    return std::ranges::any_of(track.curves, [](const Curve& curve) {
        return std::ranges::any_of(
            curve.keys, [&](const CurveKey& it) { return it.value != curve.keys.front().value; });
    });
}

std::string animation_name(const XmlNode& animation) {
    return animation.has("name") ? animation["name"] : "animation";
}

/// Returns the end of a take's name, which leads down to the animation that holds its channels.
/// These are the names that Assimp gives, and games know their clips by them.
std::string nested_name(const XmlNode& animation) {
    const bool only_wraps =
        animation.children.size() == 1 && animation.children[0].name == "animation";
    return "_" + animation_name(animation) + (only_wraps ? nested_name(animation.children[0]) : "");
}

class TakeReader {
public:
    explicit TakeReader(Reading& reading) : reading_(reading), root_(reading.document.root()) {
        for (std::uint32_t node = 0; node < reading.nodes.size(); ++node) {
            copies_[reading.nodes[node].element].push_back(node);
        }
    }

    void read_clips() {
        for (const XmlNode& library : children(root_, "library_animation_clips")) {
            for (const XmlNode& clip : children(library, "animation_clip")) {
                Tracks tracks;
                for (const XmlNode& instance : children(clip, "instance_animation")) {
                    collect(reading_.resolve(instance, "animation"), tracks);
                }
                // A clip that names no animation is a stretch of the whole timeline.
                if (!exists(child(clip, "instance_animation"))) {
                    collect(child(root_, "library_animations"), tracks);
                }
                in_clips_.insert(tracks.begin(), tracks.end());
                add_take(name_of(clip), tracks, to_number(clip["start"]).value_or(0),
                         to_number(clip["end"]));
            }
        }
    }

    void read_the_rest() {
        std::vector<Group> groups;
        Tracks all;
        for (const XmlNode& library : children(root_, "library_animations")) {
            for (const XmlNode& animation : children(library, "animation")) {
                Group group{&animation};
                collect(animation, group.tracks);
                std::erase_if(group.tracks,
                              [&](const SharedTrack& it) { return in_clips_.contains(it); });
                all.insert(all.end(), group.tracks.begin(), group.tracks.end());
                if (!group.tracks.empty()) {
                    groups.push_back(std::move(group));
                }
            }
        }
        const std::string first = groups.empty() ? "" : animation_name(*groups.front().animation);
        if ((groups.size() > 1 || all.size() < 2) && !overlap(all)) {
            add_take(first, all, 0, std::nullopt);
            return;
        }
        for (const auto& [animation, tracks] : groups) {
            add_take(first + nested_name(*animation), tracks, 0, std::nullopt);
        }
    }

private:
    struct Group {
        const XmlNode* animation = nullptr;
        Tracks tracks;
    };

    static bool overlap(const Tracks& tracks) {
        std::set<std::pair<const XmlNode*, std::size_t>> driven;
        return std::ranges::any_of(tracks, [&](const SharedTrack& it) {
            return exists(*it->target) && !driven.emplace(it->target, it->first).second;
        });
    }

    void collect(const XmlNode& animation, Tracks& tracks) {
        for (const XmlNode& channel : children(animation, "channel")) {
            const auto [known, is_new] = tracks_.try_emplace(&channel);
            if (std::optional<Track> track =
                    is_new ? read_track(channel, animation, reading_) : std::nullopt) {
                count_keys(track->curves.size() * track->curves.front().keys.size());
                known->second = std::make_shared<const Track>(std::move(*track));
                addresses_[known->second] = channel["target"];
            }
            if (known->second) {
                count_keys(1);
                tracks.push_back(known->second);
            }
        }
        for (const XmlNode& inner : children(animation, "animation")) {
            collect(inner, tracks);
        }
    }

    void count_keys(std::size_t count) {
        keys_ += count;
        if (keys_ > kMostKeys) {
            throw FormatError(
                "the animations have over 30 million keyed values, which is the limit; split the "
                "file");
        }
    }

    bool drive_node(const SharedTrack& track, Motion& motion, SceneTake& take) {
        const std::vector<TransformStep> steps = read_steps(*track->owner);
        const std::size_t step =
            std::ranges::find(steps, track->target, &TransformStep::element) - steps.begin();
        if (step == steps.size()) {
            return false;
        }
        const std::vector<std::uint32_t>& copies = copies_[track->owner];
        const auto [node, is_new] =
            motion.nodes.try_emplace(track->owner, MovingNode{copies, steps});
        node->second.driven.push_back({step, track});
        if (is_new) {
            take.nodes.insert(take.nodes.end(), copies.begin(), copies.end());
        }
        return true;
    }

    bool drive_values(const SharedTrack& track, Motion& motion, SceneTake& take) {
        const std::size_t before = motion.values.size();
        std::vector<SceneChannel>& channels = reading_.scene.channels;
        for (std::size_t curve = 0; curve < track->curves.size() && exists(*track->target);
             ++curve) {
            const auto [first, end] =
                reading_.drivables.equal_range({track->target, track->first + curve});
            for (auto& [place, value] : std::ranges::subrange(first, end)) {
                if (value.channel == kNoIndex) {
                    value.channel = static_cast<std::uint32_t>(channels.size());
                    channels.push_back(
                        {value.node, value.name, static_cast<float>(value.convert(value.saved))});
                }
                count_keys(1);
                motion.values.push_back({value, track, curve});
                take.channels.push_back(value.channel);
            }
        }
        return motion.values.size() > before;
    }

    void add_take(std::string name, const Tracks& tracks, double start, std::optional<double> end) {
        const auto motion = std::make_shared<Motion>(Motion{reading_.space});
        SceneTake take{.name = std::move(name), .start = start, .frame_rate = 0, .is_baked = false};
        std::vector<double> times{start};
        for (const SharedTrack& track : tracks) {
            if (drive_node(track, *motion, take) || drive_values(track, *motion, take)) {
                std::ranges::transform(track->curves.front().keys, std::back_inserter(times),
                                       &CurveKey::time);
            } else if (ever_changes(*track)) {
                reading_.omit(
                    fmt::format("the animation of \"{}\"", addresses_[track]),
                    exists(*track->target)
                        ? ""
                        : "the file lacks its target, so export it again with sampled matrices");
            }
        }
        for (std::vector<std::uint32_t>* indices : {&take.nodes, &take.channels}) {
            std::ranges::sort(*indices);
            indices->erase(std::ranges::unique(*indices).begin(), indices->end());
        }
        take.duration = std::max(end.value_or(std::ranges::max(times)) - start, 0.0);
        take.sample_rate = guess_frame_rate(times);
        take.evaluate = std::bind_front(&Motion::evaluate, motion);
        if (moves_something(take)) {
            reading_.scene.takes.push_back(std::move(take));
        }
    }

    Reading& reading_;
    const XmlNode& root_;
    std::map<const XmlNode*, std::vector<std::uint32_t>> copies_;
    std::map<const XmlNode*, SharedTrack>
        tracks_;  ///< By their channels. One without keyframes is null.
    std::map<SharedTrack, std::string> addresses_;
    std::set<SharedTrack> in_clips_;
    std::size_t keys_ = 0;
};

}  // namespace

void read_takes(Reading& reading) {
    TakeReader reader(reading);
    reader.read_clips();
    reader.read_the_rest();
}

}  // namespace kiln::formats::collada
