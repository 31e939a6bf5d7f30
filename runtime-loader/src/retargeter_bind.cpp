// Pairs the bones of two skeletons, and compares their rest poses once.
#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "retargeter_bone.h"

namespace kiln {
namespace {

/// Bones whose rest directions differ by less than 15° are taken to be in the same pose. The
/// difference then comes from the two characters' proportions, and is kept.
constexpr float kCosineOfSamePose = 0.966F;

/// What lies below this share of a height is on the ground: a root bone, an ankle or a toe.
constexpr float kGroundShare = 0.15F;

/// One measure of the target and of the source.
struct Lengths {
    float own = 0;
    float source = 0;

    float ratio_or(float fallback) const { return own > 0 && source > 0 ? own / source : fallback; }
};

void fill_rest_worlds(const Scene& scene, Transform* worlds) {
    const auto nodes = scene.node_records();
    const std::span<const Mat4> bound = scene.bind_worlds();
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        worlds[node] = node < bound.size() ? decompose(bound[node])
                                           : world_of(nodes[node], nodes[node].local, worlds);
    }
}

/// Returns the shortest rotation from one unit vector to another, or none if they are opposite.
Quat swing(Vec3 from, Vec3 to) {
    const Vec3 axis = cross(from, to);
    return normalized(Quat{axis.x, axis.y, axis.z, 1 + dot(from, to)});
}

/// Returns the source's node for a bone. Artists often give a mesh the name of its bone, so among
/// several nodes of that name the only bone is taken.
Result<std::uint32_t> find_partner(const Scene& source, const layout::NodeRecord& bone) {
    const auto by_path = source.find_node(bone.path);
    const auto found = by_path ? by_path : source.find_node(bone.short_name);
    if (found.error() != Error::kAmbiguous) {
        return found;
    }
    const auto nodes = source.node_records();
    const auto is_partner = [&](const layout::NodeRecord& it) {
        return it.is_joint != 0 && it.short_name == bone.short_name;
    };
    if (std::count_if(nodes.begin(), nodes.end(), is_partner) != 1) {
        return Error::kAmbiguous;
    }
    return static_cast<std::uint32_t>(std::find_if(nodes.begin(), nodes.end(), is_partner) -
                                      nodes.begin());
}

template <class T>
T* take_array(std::byte*& memory, std::size_t count) {
    T* items = reinterpret_cast<T*>(memory);
    std::uninitialized_value_construct_n(items, count);
    memory += count * sizeof(T);
    return items;
}

}  // namespace

/// Fills in a retargeter's bones. While it works, the arrays of world transforms hold the rest
/// poses.
class Retargeter::Binder {
public:
    Binder(const Scene& source, const Scene& target, Retargeter& bound)
        : source_(source),
          target_(target),
          bound_(bound),
          nodes_(target.node_records()),
          bones_(bound.bones_, nodes_.size()) {}

    Error bind(RetargetMode mode) {
        if (const Error error = pair_bones(); error != Error::kNone) {
            return error;
        }
        fill_rest_worlds(source_, bound_.source_worlds_);
        fill_rest_worlds(target_, bound_.target_worlds_);
        link_paired_bones();
        find_hips();
        mark_positions();
        bound_.travel_scale_ = measure_scale();
        if (mode == RetargetMode::kFromRest) {
            find_offsets();
        }
        mark_needed_worlds();
        return Error::kNone;
    }

private:
    bool is_paired(std::size_t node) const { return bones_[node].source != kNoIndex; }
    const Transform& own_rest(std::size_t node) const { return bound_.target_worlds_[node]; }
    const Transform& source_rest(std::size_t node) const {
        return bound_.source_worlds_[bones_[node].source];
    }

    Vec3 own_way(std::size_t from, std::size_t to) const {
        return own_rest(to).translation - own_rest(from).translation;
    }

    Vec3 source_way(std::size_t from, std::size_t to) const {
        return source_rest(to).translation - source_rest(from).translation;
    }

    /// In a scene without bones, such as a robot of rigid parts, every node counts as one.
    Error pair_bones() {
        const bool has_bones =
            std::any_of(nodes_.begin(), nodes_.end(), [](const auto& it) { return it.is_joint; });
        Error error = Error::kNotFound;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (has_bones && nodes_[node].is_joint == 0) {
                continue;
            }
            const Result<std::uint32_t> found = find_partner(source_, nodes_[node]);
            if (found) {
                bones_[node].source = *found;
                error = Error::kNone;
            } else if (found.error() == Error::kAmbiguous) {
                return Error::kAmbiguous;
            }
        }
        return error;
    }

    void link_paired_bones() {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            if (const std::uint32_t parent = nodes_[node].parent; parent != kNoIndex) {
                bones_[node].paired_parent =
                    is_paired(parent) ? parent : bones_[parent].paired_parent;
            }
        }
        for (auto node = static_cast<std::uint32_t>(nodes_.size()); node-- > 0;) {
            if (is_paired(node) && bones_[node].paired_parent != kNoIndex) {
                Bone& parent = bones_[bones_[node].paired_parent];
                parent.paired_child = node;
                parent.paired_children += 1;
                parent.paired_below += 1 + bones_[node].paired_below;
            }
        }
    }

    /// The hips are the bone that carries the most others, among those that are off the ground.
    void find_hips() {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (is_paired(node)) {
                floor_ = std::min(floor_, own_rest(node).translation.y);
                top_ = std::max(top_, own_rest(node).translation.y);
            }
        }
        const auto rank = [&](std::size_t node) {
            return std::pair(!is_on_ground(node), bones_[node].paired_below);
        };
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            if (is_paired(node) && (hips_ == kNoIndex || rank(node) > rank(hips_))) {
                hips_ = node;
            }
        }
    }

    bool is_on_ground(std::size_t node) const {
        return own_rest(node).translation.y - floor_ <= (top_ - floor_) * kGroundShare;
    }

    void mark_positions() {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            const std::uint32_t parent = bones_[node].paired_parent;
            bones_[node].takes_position =
                parent == kNoIndex || (parent != hips_ && bones_[parent].takes_position);
        }
    }

    void add_length(std::size_t node, Lengths& lengths) const {
        lengths.own += length(own_way(bones_[node].paired_parent, node));
        lengths.source += length(source_way(bones_[node].paired_parent, node));
    }

    /// A leg leads up from an ankle, which is the first bone on the ground, to where it branches
    /// off.
    Lengths measure_legs() const {
        Lengths legs;
        for (std::uint32_t ankle = 0; ankle < nodes_.size(); ++ankle) {
            if (!is_paired(ankle) || !is_on_ground(ankle)) {
                continue;
            }
            for (std::uint32_t node = ankle; !bones_[node].takes_position;) {
                const std::uint32_t parent = bones_[node].paired_parent;
                if (is_on_ground(parent) || bones_[parent].paired_children > 1) {
                    break;
                }
                add_length(node, legs);
                node = parent;
            }
        }
        return legs;
    }

    /// Hips that rest at the origin have no height to compare, and a skeleton may have no ankles.
    /// If one of the two measures is missing, the other is used. If both are, the length of all
    /// bones is.
    Vec3 measure_scale() const {
        Lengths all;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (is_paired(node) && !bones_[node].takes_position) {
                add_length(node, all);
            }
        }
        const Lengths legs = measure_legs();
        const float size = legs.ratio_or(all.ratio_or(1));
        const Lengths heights{own_rest(hips_).translation.y, source_rest(hips_).translation.y};
        const bool have_heights =
            std::min(heights.own, heights.source * size) > (top_ - floor_) * kGroundShare;
        const float up = have_heights ? heights.ratio_or(size) : size;
        return {legs.ratio_or(up), up, legs.ratio_or(up)};
    }

    /// Returns the turn about Y that best lays the target's rest pose over the source's.
    Quat find_facing() const {
        Vec2 sum;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (is_paired(node) && !bones_[node].takes_position) {
                const Vec3 own = own_way(hips_, node);
                const Vec3 wanted = source_way(hips_, node);
                sum = sum + Vec2{own.x * wanted.x + own.z * wanted.z, cross(own, wanted).y};
            }
        }
        const auto [cosine, sine] = normalized(sum);
        return cosine < -0.99999F ? Quat{0, 1, 0, 0} : normalized(Quat{0, sine, 0, 1 + cosine});
    }

    /// Feet rest flat on the ground in both, whatever the directions of their bones.
    Quat find_alignment(std::size_t node, Quat facing) const {
        const Bone& bone = bones_[node];
        if (bone.takes_position || is_on_ground(node)) {
            return facing;
        }
        const Quat above = bones_[bone.paired_parent].alignment;
        if (bone.paired_children != 1) {
            return above;
        }
        const Vec3 own = normalized(rotated(above, own_way(node, bone.paired_child)));
        const Vec3 wanted = normalized(source_way(node, bone.paired_child));
        return dot(own, wanted) > kCosineOfSamePose ? above : swing(own, wanted) * above;
    }

    void find_offsets() {
        const Quat facing = find_facing();
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (is_paired(node)) {
                Bone& bone = bones_[node];
                bone.alignment = find_alignment(node, facing);
                bone.offset = conjugate(source_rest(node).rotation) * bone.alignment *
                              own_rest(node).rotation;
            }
        }
    }

    void mark_needed_worlds() {
        const auto sources = source_.node_records();
        bool* const source_needs = bound_.needs_source_world_;
        for (std::size_t node = nodes_.size(); node-- > 0;) {
            Bone& bone = bones_[node];
            const std::uint32_t parent = nodes_[node].parent;
            bone.is_direct = is_paired(node) && !bone.takes_position && is_paired(parent) &&
                             bones_[parent].source == sources[bone.source].parent;
            const bool uses_worlds = is_paired(node) && !bone.is_direct;
            if (uses_worlds) {
                source_needs[bone.source] = true;
            }
            if ((uses_worlds || bone.needs_world) && parent != kNoIndex) {
                bones_[parent].needs_world = true;
            }
        }
        for (std::size_t node = sources.size(); node-- > 0;) {
            if (source_needs[node] && sources[node].parent != kNoIndex) {
                source_needs[sources[node].parent] = true;
            }
        }
    }

    const Scene& source_;
    const Scene& target_;
    Retargeter& bound_;
    std::span<const layout::NodeRecord> nodes_;
    std::span<Bone> bones_;
    std::uint32_t hips_ = kNoIndex;
    float floor_ = 0;  ///< The target's paired bones and its origin lie between these heights.
    float top_ = 0;
};

std::size_t Retargeter::memory_needed(const Scene& source, const Scene& target) {
    return alignof(Bone) + target.node_count() * (sizeof(Bone) + sizeof(Transform)) +
           source.node_count() * (sizeof(Transform) + sizeof(bool));
}

Result<Retargeter> Retargeter::bind(const Scene& source, const Scene& target,
                                    std::span<std::byte> memory, RetargetMode mode) {
    static_assert(alignof(Bone) == alignof(Transform));
    if (memory.size() < memory_needed(source, target)) {
        return Error::kBufferTooSmall;
    }
    const std::size_t past = reinterpret_cast<std::uintptr_t>(memory.data()) % alignof(Bone);
    std::byte* next = memory.data() + (alignof(Bone) - past);
    Retargeter bound;
    bound.sources_ = source.node_records();
    bound.targets_ = target.node_records();
    bound.bones_ = take_array<Bone>(next, target.node_count());
    bound.target_worlds_ = take_array<Transform>(next, target.node_count());
    bound.source_worlds_ = take_array<Transform>(next, source.node_count());
    bound.needs_source_world_ = take_array<bool>(next, source.node_count());
    const Error error = Binder(source, target, bound).bind(mode);
    return error == Error::kNone ? Result(bound) : error;
}

}  // namespace kiln
