#pragma once

#include <array>

#include "kiln/vector.h"

namespace kiln {

/// Scales, then rotates, then translates.
struct Transform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale{1, 1, 1};

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// Column-major, as OpenGL takes it.
struct Mat4 {
    std::array<float, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

Mat4 operator*(const Mat4& outer, const Mat4& inner);
Mat4 to_matrix(const Transform& transform);

/// The inverse of `to_matrix`. Shear is lost.
Transform decompose(const Mat4& matrix);

/// For a matrix without perspective. One that flattens space has no inverse, and gives identity.
Mat4 inverse(const Mat4& matrix);

/// Goes from `from` at 0 to `to` at 1, turning the shorter way at an even speed.
Transform interpolate(const Transform& from, const Transform& to, float fraction);

Vec3 transform_point(const Mat4& matrix, Vec3 point);
Vec3 transform_direction(const Mat4& matrix, Vec3 direction);

/// Gives a unit normal, which is right under uneven scale and mirroring too.
Vec3 transform_normal(const Mat4& matrix, Vec3 normal);

/// By how much it scales volumes.
float determinant(const Mat4& matrix);

/// True if the matrix turns triangles inside out, so that their winding must be reversed.
bool mirrors(const Mat4& matrix);

}  // namespace kiln
