// Euler angles, and a transform with pivots as FBX states it. Maya's transform is converted to
// this.
#pragma once

#include <array>

#include "formats/scene/space.h"

namespace kiln::formats {

/// The axes in the order in which their rotations apply. 0 is X.
using RotationOrder = std::array<int, 3>;
inline constexpr RotationOrder kXyz{0, 1, 2};

/// Converts Euler angles in degrees to a quaternion.
glm::dquat from_euler(const glm::dvec3& degrees, RotationOrder order = kXyz);

/// Converts a quaternion to Euler angles in degrees.
glm::dvec3 to_euler(const glm::dquat& rotation, RotationOrder order = kXyz);

/// A transform that rotates and scales about pivots. Angles are in degrees.
struct PivotedTransform {
    glm::dvec3 translation{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
    glm::dvec3 rotation_offset{0};
    glm::dvec3 rotation_pivot{0};
    glm::dvec3 scale_offset{0};
    glm::dvec3 scale_pivot{0};
    glm::dvec3 pre_rotation{0};   ///< It applies after `rotation`, as a joint orient does.
    glm::dvec3 post_rotation{0};  ///< Its inverse applies before `rotation`.
    RotationOrder order = kXyz;

    /// Returns T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, which has no
    /// shear.
    ExactTransform flattened() const;
};

}  // namespace kiln::formats
