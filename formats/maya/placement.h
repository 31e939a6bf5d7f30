#pragma once

#include "formats/scene/pivots.h"

namespace kiln::formats::maya {

/// By the number that `rotateOrder` has.
RotationOrder rotation_order(double number);

glm::dquat from_radians(const glm::dvec3& radians, RotationOrder order = kXyz);

/// The attributes of a transform or a joint. Angles are in radians.
struct Placement {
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

    /// Without the shear and the undone scale.
    ExactTransform plain() const;
    glm::dmat4 matrix() const;
};

/// Identity for a matrix that flattens space.
glm::dmat4 safe_inverse(const glm::dmat4& matrix);

}  // namespace kiln::formats::maya
