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

    /// Returns the transform as a matrix.
    glm::dmat4 matrix() const;

    /// Returns the transform with its translation and scale multiplied by the factor.
    ExactTransform times(double factor) const {
        return {translation * factor, rotation, scale * factor};
    }
};

/// Takes a file's axes and unit to Kiln's. Every node and vertex is converted, so that no root has
/// to carry the difference.
class Space {
public:
    /// Throws `FormatError` if the matrix is singular.
    explicit Space(const glm::dmat4& to_kiln);

    /// Returns the matrix that takes the file's points to Kiln's.
    const glm::dmat4& to_kiln() const { return to_kiln_; }

    /// Converts a point.
    Vec3 point(const glm::dvec3& point) const;

    /// Converts a direction, and returns it as a unit vector.
    Vec3 direction(const glm::dvec3& direction) const;

    /// Converts a length to meters.
    float length(double length) const;

    /// Returns whether the conversion changes handedness, so that faces must be reversed.
    bool mirrors() const;

    /// Converts a matrix.
    glm::dmat4 transform(const glm::dmat4& matrix) const { return to_kiln_ * matrix * to_file_; }

    /// Converts a transform, and keeps the sign of each scale. The file's axes must lie along
    /// Kiln's.
    Transform transform(const ExactTransform& transform) const;

private:
    glm::dmat4 to_kiln_;
    glm::dmat4 to_file_;
    glm::dmat3 axes_;
};

/// Returns the rotation from a file in which Z is up to Kiln's axes.
glm::dmat3 z_up_to_y_up();

/// Rounds a vector to single precision.
Vec3 to_vec3(const glm::dvec3& vector);

/// Rounds a matrix to single precision.
Mat4 to_mat4(const glm::dmat4& matrix);

/// Returns the unit vector, or zero for a vector that is zero or not a number.
Vec3 to_direction(const glm::dvec3& vector);

/// Returns the nearest transform without shear.
Transform decompose(const glm::dmat4& matrix);

/// Returns whether the matrix's axes are noticeably off right angles.
bool has_shear(const glm::dmat4& matrix);

}  // namespace kiln::formats
