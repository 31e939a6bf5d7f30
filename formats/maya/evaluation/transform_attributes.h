#pragma once

#include "formats/scene/pivots.h"

namespace kiln::formats::maya {

/// Returns the order that a value of `rotateOrder` stands for.
RotationOrder rotation_order(double number);

/// Converts Euler angles in radians to a quaternion.
glm::dquat from_radians(const glm::dvec3& radians, RotationOrder order = kXyz);

/// The attributes of a transform or a joint, as Maya stores them. Angles are in radians. Unlike a
/// `PivotedTransform`, it can shear and undo its parent's scale.
struct TransformAttributes {
    glm::dvec3 translate{0};
    glm::dvec3 rotate{0};
    glm::dvec3 scale{1};
    glm::dvec3 shear{0};
    glm::dvec3 rotate_axis{0};
    glm::dvec3 joint_orient{0};
    glm::dvec3 rotate_pivot{0};
    glm::dvec3 rotate_pivot_translate{0};
    glm::dvec3 scale_pivot{0};
    glm::dvec3 scale_pivot_translate{0};
    glm::dvec3 undone_scale{1};  ///< The parent's, under segment scale compensation.
    RotationOrder order = kXyz;

    /// Returns the local transform without the shear and the undone scale.
    ExactTransform without_shear() const;

    /// Returns the complete local matrix.
    glm::dmat4 matrix() const;
};

/// Returns the inverse, or the identity for a singular matrix.
glm::dmat4 safe_inverse(const glm::dmat4& matrix);

}  // namespace kiln::formats::maya
