// Blending poses, four nodes at a time.
#include <algorithm>

#include "kiln/pose.h"
#include "simd_geometry.h"

namespace kiln {
namespace {

using namespace simd;

/// A slerp of four pairs of rotations is `from * shares.from + to * shares.to`.
struct Shares {
    Float4 from, to;
};

/// The weights of four nodes, and what a slerp needs of them.
///
/// A normalized lerp follows a slerp's arc at an uneven speed, so it only takes another fraction to
/// reach the same rotation. That is a polynomial in the weight and the arc's cosine, as in
/// Kapoulkine, "Approximating slerp" (2015). This one is a minimax fit of higher degree, which is
/// within 0.00004 radians for weights from 0 to 1.
class Weights {
public:
    explicit Weights(Float4 weight) : weight_(weight) {
        const Float4 hump = weight * (splat(1) - weight);
        const Float4 wave = hump * (splat(1) - weight - weight);
        terms_ = {
            wave * splat(0.3277382F), wave * (splat(0.1751405F) - hump * splat(0.3236295F)),
            wave * (hump * splat(0.0635922F) - splat(0.0411471F)),
            wave * (splat(0.1074565F) + hump * (hump * splat(0.5990486F) - splat(0.4483816F)))};
    }

    /// Takes the dot products of unit quaternions. The shares give unit quaternions too.
    Shares shares(Float4 cosine) const {
        const Float4 sign = sign_bits(cosine);
        const Float4 gap = splat(1) - (cosine ^ sign);
        const Float4 square = gap * gap;
        const Float4 to = (weight_ + gap * terms_[0]) +
                          square * ((terms_[1] + gap * terms_[2]) + square * terms_[3]);
        const Float4 from = splat(1) - to;
        const Float4 length = sqrt(splat(1) - (gap + gap) * to * from);
        return {from / length, (to ^ sign) / length};
    }

private:
    Float4 weight_;
    Float4x4 terms_;
};

// A blend works on up to four nodes in two steps. `prepare` does what needs them side by side, and
// `finish` writes one of them. A weight for which the polynomial does not hold goes to
// `apply_to_one`.

/// Moves `locals` toward `other`.
struct Crossfade {
    const Transform* other;
    Transform* locals;

    static bool is_vectorized(float weight) { return weight > 0 && weight < 1; }

    Shares prepare(std::size_t first, std::size_t count, const Weights& weights) const {
        return weights.shares(
            dot_each(load_rotations(locals + first, count), load_rotations(other + first, count)));
    }

    template <int Lane>
    void finish(std::size_t node, Float4 weight, const Shares& shares) const {
        const auto lerp = [&](Float4 from, Float4 to) { return from + (to - from) * weight; };
        Transform& local = locals[node];
        const Transform& goal = other[node];
        store_transform(local, lerp(load_translation(local), load_translation(goal)),
                        load(&local.rotation) * splat<Lane>(shares.from) +
                            load(&goal.rotation) * splat<Lane>(shares.to),
                        lerp(load_scale(local), load_scale(goal)));
    }

    void apply_to_one(std::size_t node, float weight) const {
        locals[node] = weight == 1 ? other[node] : interpolate(locals[node], other[node], weight);
    }
};

/// Adds to `locals` how `layer` differs from `reference`.
struct Addition {
    const Transform* layer;
    const Transform* reference;
    Transform* locals;

    static bool is_vectorized(float weight) { return weight > 0 && weight <= 1; }

    Float4x4 prepare(std::size_t first, std::size_t count, const Weights& weights) const {
        const auto of = [&](const Transform* pose) {
            return to_lanes(load_rotations(pose + first, count));
        };
        const Quatx4 whole = difference(of(reference), of(layer));
        const Shares shares = weights.shares(whole.w);
        Quatx4 added = whole * shares.to;
        added.w = added.w + shares.from;
        const auto [x, y, z, w] = of(locals) * added;
        return transpose(x, y, z, w);
    }

    template <int Lane>
    void finish(std::size_t node, Float4 weight, const Float4x4& rotations) const {
        Transform& local = locals[node];
        const Float4 from = load_scale(reference[node]);
        const Float4 to = load_scale(layer[node]);
        const Float4 shift = load_translation(layer[node]) - load_translation(reference[node]);
        store(&local, load_translation(local) + shift * weight);
        if (const Float4 is_same = equal(from, to); !all(shuffle<1, 1, 2, 3>(is_same, is_same))) {
            const Float4 growth = select(equal(from, splat(0)), splat(0), (to - from) / from);
            store(float_at(&local, kScaleVector), load_scale(local) * (splat(1) + growth * weight));
        }
        store(&local.rotation, rotations[Lane]);
    }

    void apply_to_one(std::size_t node, float weight) const {
        const Quat whole = conjugate(reference[node].rotation) * layer[node].rotation;
        const Quat rotation =
            locals[node].rotation * interpolate({}, {.rotation = whole}, weight).rotation;
        finish<0>(node, splat(weight), {load(&rotation)});
    }
};

constexpr unsigned kAllLanes = 0xf;

/// Finishes those of four nodes that have their bit in `lanes`.
template <class Blend, class Prepared>
void finish_four(const Blend& blend, std::size_t first, Float4 weights, const Prepared& prepared,
                 unsigned lanes) {
    for_each_lane([&](auto lane) {
        if ((lanes & (1U << lane)) != 0) {
            blend.template finish<lane>(first + lane, splat<lane>(weights), prepared);
        }
    });
}

/// Blends all nodes by one weight. Each group of four is prepared one iteration early, so that the
/// processor need not wait for it.
template <class Blend>
void apply_evenly(const Blend& blend, std::size_t count, float weight) {
    const Weights weights(splat(weight));
    auto prepared = blend.prepare(0, count, weights);
    std::size_t first = 0;
    for (; first + 8 <= count; first += 4) {
        const auto next = blend.prepare(first + 4, 4, weights);
        finish_four(blend, first, splat(weight), prepared, kAllLanes);
        prepared = next;
    }
    if (first + 4 < count) {
        const auto next = blend.prepare(first + 4, count - first - 4, weights);
        finish_four(blend, first, splat(weight), prepared, kAllLanes);
        prepared = next;
        first += 4;
    }
    finish_four(blend, first, splat(weight), prepared, (1U << (count - first)) - 1);
}

/// Blends up to four nodes, each by a weight of its own.
template <class Blend>
void apply_by_weights(const Blend& blend, std::size_t first, std::size_t count, Float4 weights) {
    if (count == 4 && all(less(splat(0), weights) & less(weights, splat(1)))) {
        finish_four(blend, first, weights, blend.prepare(first, 4, Weights(weights)), kAllLanes);
        return;
    }
    const auto each = std::bit_cast<Vec4>(weights);
    unsigned lanes = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
        if (Blend::is_vectorized(each[lane])) {
            lanes |= 1U << lane;
        } else if (each[lane] != 0) {
            blend.apply_to_one(first + lane, each[lane]);
        }
    }
    if (lanes != 0) {
        finish_four(blend, first, weights, blend.prepare(first, count, Weights(weights)), lanes);
    }
}

/// Returns `count` weights of a mask, from 1 to 4. Further lanes repeat the first.
Float4 load_mask(Mask mask, std::size_t first, std::size_t count) {
    if (mask.empty()) {
        return splat(1);
    }
    const auto at = [&](std::size_t lane) { return mask[first + (lane < count ? lane : 0)]; };
    return count == 4 ? load(&mask[first]) : load(Vec4{at(0), at(1), at(2), at(3)}.data());
}

template <class Blend>
KILN_FLATTEN void apply(const Blend blend, std::size_t count, float weight, Mask mask) {
    if (count > 0 && mask.empty() && Blend::is_vectorized(weight)) {
        apply_evenly(blend, count, weight);
        return;
    }
    for (std::size_t first = 0; first < count; first += 4) {
        const std::size_t some = std::min<std::size_t>(count - first, 4);
        apply_by_weights(blend, first, some, splat(weight) * load_mask(mask, first, some));
    }
}

bool is_too_short(Mask mask, std::size_t count) { return !mask.empty() && mask.size() < count; }

}  // namespace

Error blend_pose(std::span<const Transform> other, float weight, std::span<Transform> locals,
                 Mask mask) {
    if (locals.size() < other.size() || is_too_short(mask, other.size())) {
        return Error::kBufferTooSmall;
    }
    apply(Crossfade{other.data(), locals.data()}, other.size(), weight, mask);
    return Error::kNone;
}

Error add_pose(std::span<const Transform> layer, std::span<const Transform> reference, float weight,
               std::span<Transform> locals, Mask mask) {
    if (std::min(locals.size(), reference.size()) < layer.size() ||
        is_too_short(mask, layer.size())) {
        return Error::kBufferTooSmall;
    }
    apply(Addition{layer.data(), reference.data(), locals.data()}, layer.size(), weight, mask);
    return Error::kNone;
}

}  // namespace kiln
