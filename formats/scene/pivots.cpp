#include "formats/scene/pivots.h"

#include <glm/gtc/quaternion.hpp>

namespace kiln::formats {

glm::dquat from_euler(const glm::dvec3& degrees, RotationOrder order) {
    glm::dquat rotation(1, 0, 0, 0);
    for (const int axis : order) {
        if (degrees[axis] != 0) {
            rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
        }
    }
    return rotation;
}

/// Shoemake, "Euler Angle Conversion" (Graphics Gems IV).
glm::dvec3 to_euler(const glm::dquat& rotation, RotationOrder order) {
    const auto [i, j, k] = order;
    const glm::dmat3 m = glm::mat3_cast(rotation);
    const double cosine = std::hypot(m[i][i], m[i][j]);
    const bool is_locked = cosine < 1e-9;
    glm::dvec3 angles;
    angles[i] = is_locked ? std::atan2(-m[k][j], m[j][j]) : std::atan2(m[j][k], m[k][k]);
    angles[j] = std::atan2(-m[i][k], cosine);
    angles[k] = is_locked ? 0 : std::atan2(m[i][j], m[i][i]);
    return glm::degrees(j == (i + 1) % 3 ? angles : -angles);
}

ExactTransform PivotedTransform::flattened() const {
    const glm::dquat turn = from_euler(pre_rotation) * from_euler(rotation, order) *
                            glm::conjugate(from_euler(post_rotation));
    const glm::dvec3 scaled_origin = scale_offset + scale_pivot - scale * scale_pivot;
    return {
        translation + rotation_offset + rotation_pivot + turn * (scaled_origin - rotation_pivot),
        turn, scale};
}

}  // namespace kiln::formats
