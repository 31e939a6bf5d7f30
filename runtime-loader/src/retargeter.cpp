// Poses pass through world space, so the two skeletons may differ in what lies above the hips and
// in the number of bones between two paired ones. Most bones have the same parent in both, whose
// world rotation then cancels out; world transforms are computed only for the others.
#include "kiln/retargeter.h"

#include "retargeter_bone.h"

namespace kiln {
namespace {

Vec3 point_in(const Transform& space, Vec3 point) {
    const auto over = [](float value, float scale) { return scale != 0 ? value / scale : 0; };
    const Vec3 turned = rotated(conjugate(space.rotation), point - space.translation);
    return {over(turned.x, space.scale.x), over(turned.y, space.scale.y),
            over(turned.z, space.scale.z)};
}

}  // namespace

std::uint32_t Retargeter::source_of(std::size_t target_node) const {
    return target_node < targets_.size() ? bones_[target_node].source : kNoIndex;
}

Error Retargeter::apply(std::span<const Transform> source_locals,
                        std::span<Transform> target_locals) const {
    if (source_locals.size() < sources_.size() || target_locals.size() < targets_.size()) {
        return Error::kBufferTooSmall;
    }
    for (std::size_t node = 0; node < sources_.size(); ++node) {
        if (needs_source_world_[node]) {
            source_worlds_[node] = world_of(sources_[node], source_locals[node], source_worlds_);
        }
    }
    for (std::size_t node = 0; node < targets_.size(); ++node) {
        const Bone& bone = bones_[node];
        Transform& local = target_locals[node];
        if (bone.is_direct) {
            local.rotation = conjugate(bones_[targets_[node].parent].offset) *
                             source_locals[bone.source].rotation * bone.offset;
        } else if (bone.source != kNoIndex) {
            const Transform parent = parent_world(targets_[node], target_worlds_);
            const Transform& source = source_worlds_[bone.source];
            local.rotation = normalized(conjugate(parent.rotation) * source.rotation * bone.offset);
            if (bone.takes_position) {
                local.translation = point_in(parent, source.translation * travel_scale_);
            }
        }
        if (bone.needs_world) {
            target_worlds_[node] = world_of(targets_[node], local, target_worlds_);
        }
    }
    return Error::kNone;
}

}  // namespace kiln
