#pragma once

#include <array>

namespace kiln {

struct Vec2 {
    float x = 0;
    float y = 0;

    friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    friend bool operator==(const Quat&, const Quat&) = default;
};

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

/// For a matrix without perspective. One that flattens space has no inverse, and gives identity.
Mat4 inverse(const Mat4& matrix);

/// Goes from `from` at 0 to `to` at 1, turning the shorter way at an even speed.
Transform interpolate(const Transform& from, const Transform& to, float fraction);

Vec3 transform_point(const Mat4& matrix, Vec3 point);

/// Gives a unit normal, which is right under uneven scale and mirroring too.
Vec3 transform_normal(const Mat4& matrix, Vec3 normal);

/// True if the matrix turns triangles inside out, so that their winding must be reversed.
bool mirrors(const Mat4& matrix);

}  // namespace kiln
