#include "pipeline/kinds/scene/clips/root_track.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/bytes/format_error.h"
#include "kiln/root_motion.h"

namespace kiln::pipeline {
namespace {

using layout::RootKey;
using scene_settings::RootAxis;

constexpr double kFullTurn = 2 * std::numbers::pi;

/// By default, a take turns the character if it ends turned by the first of these and in about its
/// first pose, or by the second in any pose. Otherwise the hips have only swayed or twisted.
constexpr double kLeastTurn = kFullTurn * 5 / 360;
constexpr double kLeastTurnInAnyPose = kFullTurn * 60 / 360;

/// In about the same pose, no bone is off by more than this share of the model's size.
constexpr float kSamePoseShare = 0.1F;

/// A node that is tilted by more than 120°, as in a flip, faces no way in particular. This is the
/// cosine of half that angle.
constexpr double kLeastUprightness = 0.5;

/// A smaller difference is only rounding, in meters, radians or quaternion components.
constexpr float kNoise = 1e-5F;

/// Returns the turn about Y that is part of a rotation, if that is well defined.
std::optional<double> heading_of(Quat rotation) {
    if (std::hypot(rotation.y, rotation.w) < kLeastUprightness) {
        return std::nullopt;
    }
    return 2 * std::atan2(double{rotation.y}, double{rotation.w});
}

/// Sets each key's turn from the first pose. It is linear over the keys that have no heading.
void find_turns(std::span<const Transform> poses, std::span<RootKey> keys) {
    std::size_t known = 0;
    for (std::size_t at = 1; at < poses.size(); ++at) {
        const double before = keys[known].turn;
        keys[at].turn = keys[known].turn;
        if (const auto heading = heading_of(poses[at].rotation * conjugate(poses[0].rotation))) {
            const double step =
                std::remainder(*heading - before, kFullTurn) / static_cast<double>(at - known);
            for (std::size_t between = known + 1; between <= at; ++between) {
                keys[between].turn =
                    static_cast<float>(before + step * static_cast<double>(between - known));
            }
            known = at;
        }
    }
}

bool ends_in_first_pose(const TakeSamples& samples, std::uint32_t root) {
    const auto nodes = samples.skeleton().packed().node_records();
    const std::vector<Mat4> first = samples.worlds_of(samples.locals(0));
    const std::vector<Mat4> last = samples.worlds_of(samples.locals(samples.intervals()));
    const Mat4 back = first[root] * inverse(last[root]);
    std::vector<bool> is_below(nodes.size());
    is_below[root] = true;
    for (std::size_t node = root + 1; node < nodes.size(); ++node) {
        is_below[node] = nodes[node].parent != kNoIndex && is_below[nodes[node].parent];
        const Vec3 miss = transform_point(back * last[node], {}) - transform_point(first[node], {});
        if (is_below[node] && length(miss) > samples.gauge().model_size() * kSamePoseShare) {
            return false;
        }
    }
    return true;
}

std::vector<RootKey> make_keys(const TakeSamples& samples, std::uint32_t root,
                               const RootRule& rule) {
    std::vector<Transform> poses;
    for (std::size_t sample = 0; sample <= samples.intervals(); ++sample) {
        poses.push_back(decompose(samples.worlds_of(samples.locals(sample))[root]));
    }
    const auto takes = [&](RootAxis axis, bool by_default) {
        return rule.axes ? std::ranges::count(*rule.axes, axis) > 0 : by_default;
    };
    std::vector<RootKey> keys(poses.size());
    find_turns(poses, keys);
    const double least_turn = ends_in_first_pose(samples, root) ? kLeastTurn : kLeastTurnInAnyPose;
    const bool takes_turn = takes(RootAxis::kTurn, std::abs(keys.back().turn) >= least_turn);
    for (std::size_t at = 0; at < keys.size(); ++at) {
        const Vec3 place = poses[at].translation;
        keys[at] = {{takes(RootAxis::kX, true) ? place.x : 0,
                     takes(RootAxis::kY, false) ? place.y - poses[0].translation.y : 0,
                     takes(RootAxis::kZ, true) ? place.z : 0},
                    takes_turn ? keys[at].turn : 0};
    }
    return keys;
}

RootMotion between(const RootKey& from, const RootKey& to, double fraction) {
    return interpolate(RootMotion{from.position, from.turn}, RootMotion{to.position, to.turn},
                       static_cast<float>(fraction));
}

/// Two keys are enough for a move at an even speed.
void drop_needless_keys(std::vector<RootKey>& keys) {
    for (std::size_t at = 1; at + 1 < keys.size(); ++at) {
        const RootMotion even =
            between(keys.front(), keys.back(),
                    static_cast<double>(at) / static_cast<double>(keys.size() - 1));
        if (length(even.travel - keys[at].position) > kNoise ||
            std::abs(even.turn - keys[at].turn) > kNoise) {
            return;
        }
    }
    keys = {keys.front(), keys.back()};
}

/// Returns the matrix that undoes the track at a share of its length.
Mat4 undoing(std::span<const RootKey> keys, double share) {
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(keys.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), keys.size() - 2);
    const RootMotion root =
        between(keys[index], keys[index + 1], place - static_cast<double>(index));
    return inverse(to_matrix(moved_by({}, root)));
}

/// A node whose transform has the root motion taken out. Nothing above it moves.
struct Carrier {
    std::uint32_t node = 0;
    Transform saved;
    Mat4 parent_world;

    /// Returns a move of the world as a move within the parent.
    Mat4 within_parent(const Mat4& move) const {
        return inverse(parent_world) * move * parent_world;
    }
};

bool ever_moves(const TakeSamples& samples, std::size_t track) {
    const Transform first = samples.locals(0)[track];
    for (std::size_t sample = 1; sample <= samples.intervals(); ++sample) {
        const Transform& it = samples.locals(sample)[track];
        const Quat turn = conjugate(first.rotation) * it.rotation;
        if (std::max({length(it.translation - first.translation), length(it.scale - first.scale),
                      length(Vec3{turn.x, turn.y, turn.z})}) > kNoise) {
            return true;
        }
    }
    return false;
}

/// The carriers are the root and every other node that moves, such as a prop or an IK target,
/// unless they lie below another carrier. A root bone that stands still goes along with the track.
std::vector<Carrier> find_carriers(const TakeSamples& samples, const formats::Scene& scene,
                                   std::uint32_t root) {
    const auto nodes = samples.skeleton().packed().node_records();
    const std::vector<Mat4> worlds = samples.worlds_of(samples.locals(0));
    std::vector<std::uint32_t> tracks(nodes.size(), kNoIndex);
    for (std::uint32_t track = 0; track < samples.moved().size(); ++track) {
        tracks[samples.moved()[track]] = track;
    }
    std::vector<Carrier> carriers;
    std::vector<bool> is_carried(nodes.size());
    for (std::uint32_t at = 0; at < nodes.size(); ++at) {
        const std::uint32_t parent = nodes[at].parent;
        is_carried[at] = parent != kNoIndex && is_carried[parent];
        if (!is_carried[at] && tracks[at] != kNoIndex &&
            (at == root || ever_moves(samples, tracks[at]))) {
            const std::uint32_t node = samples.take().nodes[tracks[at]];
            carriers.push_back(
                {node, scene.nodes[node].local, parent == kNoIndex ? Mat4() : worlds[parent]});
            is_carried[at] = true;
        }
    }
    return is_carried[root] ? carriers : std::vector<Carrier>();
}

/// Under a parent that is stretched, a turn of the world is a shear, which a clip cannot hold.
void check_can_turn(const Carrier& carrier, const formats::Scene& scene) {
    const Mat4 turn = carrier.within_parent(to_matrix(moved_by({}, {.turn = 1})));
    if (length(decompose(turn).scale - Vec3{1, 1, 1}) > 0.001F) {
        throw formats::FormatError(fmt::format(
            R"(root motion cannot take a turn out of "{}", because a node above it is scaled )"
            R"(unevenly; scale that evenly, or set root-motion-axes = ["x", "z"])",
            scene.nodes[carrier.node].name));
    }
}

formats::SceneTake played_in_place(formats::SceneTake take, const std::vector<RootKey>& keys,
                                   const std::vector<Carrier>& carriers) {
    take.evaluate = [evaluate = take.evaluate, start = take.start, duration = take.duration, keys,
                     carriers](double time, std::span<Transform> locals, std::span<float> values) {
        // The take sets only the nodes that have keyframes.
        for (const Carrier& carrier : carriers) {
            locals[carrier.node] = carrier.saved;
        }
        evaluate(time, locals, values);
        const Mat4 undo = undoing(keys, duration > 0 ? (time - start) / duration : 0);
        for (const Carrier& carrier : carriers) {
            const Mat4 move = carrier.within_parent(undo);
            Transform& local = locals[carrier.node];
            local.translation = transform_point(move, local.translation);
            local.rotation = normalized(decompose(move).rotation * local.rotation);
        }
    };
    return take;
}

}  // namespace

SplitTake split_root_motion(const TakeSamples& samples, const formats::Scene& scene,
                            const RootRule& rule) {
    const Result<std::uint32_t> root =
        samples.skeleton().packed().find_node(NodeId(formats::node_paths(scene)[rule.node]));
    const std::vector<Carrier> carriers =
        root ? find_carriers(samples, scene, *root) : std::vector<Carrier>();
    if (carriers.empty()) {
        return {samples.take()};
    }
    std::vector<RootKey> keys = make_keys(samples, *root, rule);
    drop_needless_keys(keys);
    if (std::ranges::any_of(keys, [](const RootKey& it) { return it.turn != 0; })) {
        for (const Carrier& carrier : carriers) {
            check_can_turn(carrier, scene);
        }
    }
    return {played_in_place(samples.take(), keys, carriers), keys};
}

}  // namespace kiln::pipeline
