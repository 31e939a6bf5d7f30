// What binding a `Retargeter` and applying it share.
#pragma once

#include "kiln/retargeter.h"

namespace kiln {

struct Retargeter::Bone {
    Quat offset;  ///< The source's world rotation, times this, is the target's.
    std::uint32_t source = kNoIndex;
    bool takes_position = false;
    bool is_direct = false;  ///< It takes no position, and its parent follows its source's parent.
    bool needs_world = false;  ///< A paired bone below it is not direct.

    // Only binding needs these.
    Quat alignment;  ///< It turns the bone from the target's rest pose into the source's.
    std::uint32_t paired_parent = kNoIndex;  ///< The nearest paired bone above.
    std::uint32_t paired_child = kNoIndex;   ///< One of the bones whose `paired_parent` this is.
    std::uint32_t paired_children = 0;
    std::uint32_t paired_below = 0;
};

inline Vec3 rotated(Quat turn, Vec3 vector) {
    const Vec3 axis{turn.x, turn.y, turn.z};
    const Vec3 twice = cross(axis, vector) * 2;
    return vector + twice * turn.w + cross(axis, twice);
}

inline Transform parent_world(const layout::NodeRecord& node, const Transform* worlds) {
    return node.parent == kNoIndex ? Transform() : worlds[node.parent];
}

/// Unlike a matrix, this leaves out the shear that uneven scales may bring.
inline Transform world_of(const layout::NodeRecord& node, const Transform& local,
                          const Transform* worlds) {
    const Transform parent = parent_world(node, worlds);
    return {parent.translation + rotated(parent.rotation, local.translation * parent.scale),
            parent.rotation * local.rotation,
            node.inherit == Inherit::kNoScale ? local.scale : parent.scale * local.scale};
}

}  // namespace kiln
