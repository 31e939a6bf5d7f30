#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "kiln/transform.h"

namespace kiln::formats {

/// A transform in a file's own space, at the precision that it is worked out in.
struct ExactTransform {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};

    glm::dmat4 matrix() const;

    /// As seen from a space that is so much smaller.
    ExactTransform times(double factor) const {
        return {translation * factor, rotation, scale * factor};
    }
};

/// Takes a file's axes and unit to Kiln's. Every node and vertex is converted, so that no root has
/// to carry the difference.
class Space {
public:
    /// Throws `FormatError` for a matrix that flattens space.
    explicit Space(const glm::dmat4& to_kiln);

    const glm::dmat4& to_kiln() const { return to_kiln_; }
    Vec3 point(const glm::dvec3& point) const;
    Vec3 direction(const glm::dvec3& direction) const;  ///< A unit vector.
    float length(double length) const;
    bool mirrors() const;

    glm::dmat4 transform(const glm::dmat4& matrix) const { return to_kiln_ * matrix * to_file_; }

    /// Only for a space whose axes lie along Kiln's. It keeps the sign of each scale.
    Transform transform(const ExactTransform& transform) const;

private:
    glm::dmat4 to_kiln_;
    glm::dmat4 to_file_;
    glm::dmat3 axes_;
};

Vec3 to_vec3(const glm::dvec3& vector);
Mat4 to_mat4(const glm::dmat4& matrix);

/// A unit vector. One that is zero or not a number gives zero.
Vec3 to_direction(const glm::dvec3& vector);

/// The nearest transform without shear.
Transform decompose(const glm::dmat4& matrix);
bool has_shear(const glm::dmat4& matrix);

}  // namespace kiln::formats
