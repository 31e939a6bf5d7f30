// A transform as Maya and FBX state it.
#pragma once

#include <array>

#include "formats/scene/space.h"

namespace kiln::formats {

/// The axes in the order in which they turn: 0 is X.
using RotationOrder = std::array<int, 3>;
inline constexpr RotationOrder kXyz{0, 1, 2};

/// Converts Euler angles in degrees to a quaternion.
glm::dquat from_euler(const glm::dvec3& degrees, RotationOrder order = kXyz);

/// Converts a quaternion to Euler angles in degrees.
glm::dvec3 to_euler(const glm::dquat& rotation, RotationOrder order = kXyz);

/// Angles are in degrees.
struct PivotedTransform {
    glm::dvec3 translation{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
    glm::dvec3 rotation_offset{0};
    glm::dvec3 rotation_pivot{0};
    glm::dvec3 scale_offset{0};
    glm::dvec3 scale_pivot{0};
    glm::dvec3 pre_rotation{0};   ///< Turns after `rotation`, as a joint's orientation does.
    glm::dvec3 post_rotation{0};  ///< Its inverse turns before.
    RotationOrder order = kXyz;

    /// Returns T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, which has no
    /// shear.
    ExactTransform flattened() const;
};

}  // namespace kiln::formats
