// From local transforms to world matrices.
#include <algorithm>

#include "kiln/pose.h"
#include "simd_geometry.h"

namespace kiln {
namespace {

using namespace simd;

constexpr Mat4 kIdentity;

Float4 without_last(Float4 column) {
    constexpr std::array<std::uint32_t, 4> kMask{~0U, ~0U, ~0U, 0};
    return column & load(kMask.data());
}

/// A world matrix with its node's scale kept apart, in the row that is otherwise 0, 0, 0, 1. A
/// child that does not inherit the whole matrix needs the two apart, and this takes no further
/// memory.
class SplitWorld {
public:
    explicit SplitWorld(const Mat4& matrix) : columns_(load_matrix(matrix)) {}

    /// The scale is in the last three lanes, as `load_scale` gives it.
    static Float4x4 join(const Float4x4& unscaled, Float4 scale) {
        return {with_last<1>(unscaled[0], scale), with_last<2>(unscaled[1], scale),
                with_last<3>(unscaled[2], scale), unscaled[3]};
    }

    /// Returns the scale in the first three lanes.
    Float4 scale() const {
        return shuffle<2, 3, 3, 3>(zip_high(columns_[0], columns_[1]), columns_[2]);
    }

    /// In these two, the last lane of each axis has no meaning.
    const Float4x4& unscaled() const { return columns_; }
    Float4x4 scaled() const {
        return {columns_[0] * splat<3>(columns_[0]), columns_[1] * splat<3>(columns_[1]),
                columns_[2] * splat<3>(columns_[2]), columns_[3]};
    }

    Float4x4 whole() const {
        const Float4x4 it = scaled();
        return {without_last(it[0]), without_last(it[1]), without_last(it[2]), it[3]};
    }

private:
    template <int Lane>
    static Float4 with_last(Float4 column, Float4 scale) {
        return shuffle<0, 1, 0, 2>(column, shuffle<2, 2, Lane, Lane>(column, scale));
    }

    Float4x4 columns_;
};

/// The columns of four rotation matrices.
struct Axes {
    Vec3x4 right, up, back;
};

Axes axes_of(const Quatx4& rotation) {
    const auto [x, y, z, w] = rotation;
    const Float4 x2 = x + x;
    const Float4 y2 = y + y;
    const Float4 z2 = z + z;
    const Float4 one = splat(1);
    return {{one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2},
            {x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2},
            {x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)}};
}

/// Returns `outer` times the matrix of a translation and of one lane's rotation.
template <int Lane>
Float4x4 product(const Float4x4& outer, Float4 translation, const Axes& axes) {
    const auto turned = [&](const Vec3x4& axis) {
        return outer[0] * splat<Lane>(axis.x) + outer[1] * splat<Lane>(axis.y) +
               outer[2] * splat<Lane>(axis.z);
    };
    return {turned(axes.right), turned(axes.up), turned(axes.back),
            without_last(outer[0] * splat<0>(translation) + outer[1] * splat<1>(translation) +
                         outer[2] * splat<2>(translation)) +
                outer[3]};
}

template <int Lane>
Float4x4 split_world_of(const layout::NodeRecord& node, const Transform& local, const Axes& axes,
                        const Mat4* above) {
    Float4 translation = load_translation(local);
    Float4 scale = load_scale(local);
    Float4x4 outer;
    if (node.parent == kNoIndex) {
        outer = load_matrix(kIdentity);
    } else if (const SplitWorld parent(above[node.parent]); node.inherit == Inherit::kWhole) {
        outer = parent.scaled();
    } else {
        outer = parent.unscaled();
        translation = translation * parent.scale();
        if (node.scale_source != kNoIndex) {
            const Float4 inherited = node.scale_source == node.parent
                                         ? parent.scale()
                                         : SplitWorld(above[node.scale_source]).scale();
            scale = scale * shuffle<0, 0, 1, 2>(inherited, inherited);
        }
    }
    return SplitWorld::join(product<Lane>(outer, translation, axes), scale);
}

/// Calls `visit(lane, node, axes)` for each node in turn. The node's rotation is that lane of
/// `axes`.
template <class Visit>
void for_each_node(const Transform* locals, std::size_t count, Visit visit) {
    for (std::size_t first = 0; first < count; first += 4) {
        const Axes axes = axes_of(to_lanes(load_rotations(locals + first, count - first)));
        for_each_lane([&](auto lane) {
            if (first + lane < count) {
                visit(lane, first + lane, axes);
            }
        });
    }
}

KILN_FLATTEN void fill_split(std::span<const layout::NodeRecord> nodes, const Transform* locals,
                             Mat4* worlds) {
    for_each_node(locals, nodes.size(), [&](auto lane, std::size_t node, const Axes& axes) {
        store_matrix(worlds[node], split_world_of<lane>(nodes[node], locals[node], axes, worlds));
    });
    for (Mat4& world : std::span(worlds, nodes.size())) {
        store_matrix(world, SplitWorld(world).whole());
    }
}

/// Does the same in one pass, if every node inherits in whole.
KILN_FLATTEN void fill_whole(std::span<const layout::NodeRecord> nodes, const Transform* locals,
                             Mat4* worlds) {
    for_each_node(locals, nodes.size(), [&](auto lane, std::size_t node, const Axes& axes) {
        const std::uint32_t parent = nodes[node].parent;
        const Float4x4 outer = load_matrix(parent == kNoIndex ? kIdentity : worlds[parent]);
        const Float4x4 it = product<lane>(outer, load_translation(locals[node]), axes);
        const Float4 scale = load_scale(locals[node]);
        store_matrix(worlds[node], {it[0] * splat<1>(scale), it[1] * splat<2>(scale),
                                    it[2] * splat<3>(scale), it[3]});
    });
}

}  // namespace

Error world_matrices(const Scene& scene, std::span<const Transform> locals,
                     std::span<Mat4> worlds) {
    if (std::min(locals.size(), worlds.size()) < scene.node_count()) {
        return Error::kBufferTooSmall;
    }
    const std::span<const layout::NodeRecord> nodes = scene.node_records();
    const auto inherits_whole = [](const layout::NodeRecord& it) {
        return it.inherit == Inherit::kWhole;
    };
    if (std::all_of(nodes.begin(), nodes.end(), inherits_whole)) {
        fill_whole(nodes, locals.data(), worlds.data());
    } else {
        fill_split(nodes, locals.data(), worlds.data());
    }
    return Error::kNone;
}

}  // namespace kiln
