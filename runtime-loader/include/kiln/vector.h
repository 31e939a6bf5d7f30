#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace kiln {

struct Vec2 {
    float x = 0;
    float y = 0;

    /// Returns whether the components are exactly equal.
    friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    /// Returns whether the components are exactly equal.
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// Returns whether the components are exactly equal.
    friend bool operator==(const Quat&, const Quat&) = default;
};

/// Adds two vectors.
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }

/// Subtracts `b` from `a`.
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }

/// Scales a vector.
constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }

/// Returns the dot product.
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// Returns the vector's length.
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// Returns the vector at length 1. Zero stays zero.
inline Vec2 normalized(Vec2 a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

/// Adds two vectors.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }

/// Subtracts `b` from `a`.
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

/// Scales a vector.
constexpr Vec3 operator*(Vec3 a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

/// Multiplies two vectors, component by component.
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Returns the dot product.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Returns the vector's length.
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// Returns the right-handed cross product.
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Returns the vector at length 1. Zero stays zero.
inline Vec3 normalized(Vec3 a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

/// Adds two quaternions, component by component.
constexpr Quat operator+(Quat a, Quat b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }

/// Scales each component.
constexpr Quat operator*(Quat a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

/// Returns the dot product of the four components.
constexpr float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

/// Returns the conjugate, which for a unit quaternion is the opposite rotation.
constexpr Quat conjugate(Quat a) { return {-a.x, -a.y, -a.z, a.w}; }

/// Returns the rotation by `inner`, and then by `outer`.
constexpr Quat operator*(Quat outer, Quat inner) {
    const Vec3 a{outer.x, outer.y, outer.z};
    const Vec3 b{inner.x, inner.y, inner.z};
    const Vec3 axis = b * outer.w + a * inner.w + cross(a, b);
    return {axis.x, axis.y, axis.z, outer.w * inner.w - dot(a, b)};
}

/// Returns the quaternion at length 1. Zero gives the identity.
inline Quat normalized(Quat a) {
    const float size = std::sqrt(dot(a, a));
    return size > 0 ? a * (1 / size) : Quat();
}

/// An axis-aligned bounding box. It starts out empty.
struct Bounds {
    // The parentheses around `min` and `max` here keep the macros of <windows.h> from expanding.
    static constexpr float kFar = (std::numeric_limits<float>::max)();  // NOLINT(*-parentheses)

    Vec3 least{kFar, kFar, kFar};
    Vec3 most{-kFar, -kFar, -kFar};

    /// Returns whether the box holds no point.
    bool empty() const { return least.x > most.x; }

    /// Returns the lengths of the sides, or zero for an empty box.
    Vec3 size() const { return empty() ? Vec3() : most - least; }

    /// Grows the box to hold a point.
    void add(Vec3 point) {
        least = {(std::min)(least.x, point.x), (std::min)(least.y, point.y),
                 (std::min)(least.z, point.z)};
        most = {(std::max)(most.x, point.x), (std::max)(most.y, point.y),
                (std::max)(most.z, point.z)};
    }

    /// Returns one of the 8 corners. Bits 0, 1 and 2 of `index` choose the high X, Y and Z.
    Vec3 corner(int index) const {
        return {(index & 1) != 0 ? most.x : least.x, (index & 2) != 0 ? most.y : least.y,
                (index & 4) != 0 ? most.z : least.z};
    }
};

/// Returns the smallest box around the points.
inline Bounds bounds_of(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.add(point);
    }
    return bounds;
}

}  // namespace kiln
