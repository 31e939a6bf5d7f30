#pragma once

#include <array>

#include "kiln/vector.h"

namespace kiln {

/// A transform scales, then rotates, then translates.
struct Transform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale{1, 1, 1};

    /// Returns whether all components are exactly equal.
    friend bool operator==(const Transform&, const Transform&) = default;
};

/// A column-major matrix, as OpenGL takes it. It starts as the identity.
struct Mat4 {
    std::array<float, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

/// Returns the matrix that applies `inner`, and then `outer`.
Mat4 operator*(const Mat4& outer, const Mat4& inner);

/// Returns the matrix of a transform.
Mat4 to_matrix(const Transform& transform);

/// Returns the transform of a matrix. Shear is lost.
Transform decompose(const Mat4& matrix);

/// Returns the inverse of a matrix without perspective, or the identity if it has no inverse.
Mat4 inverse(const Mat4& matrix);

/// Returns `from` at 0 and `to` at 1. The rotation takes the shorter way at an even speed.
Transform interpolate(const Transform& from, const Transform& to, float fraction);

/// Applies the whole matrix to a point.
Vec3 transform_point(const Mat4& matrix, Vec3 point);

/// Applies the matrix without its translation.
Vec3 transform_direction(const Mat4& matrix, Vec3 direction);

/// Returns a unit normal, which is correct under non-uniform scale and mirroring too.
Vec3 transform_normal(const Mat4& matrix, Vec3 normal);

/// Returns the factor by which the matrix scales volumes.
float determinant(const Mat4& matrix);

/// Returns whether the matrix turns triangles inside out, so that their winding must be reversed.
bool mirrors(const Mat4& matrix);

}  // namespace kiln
