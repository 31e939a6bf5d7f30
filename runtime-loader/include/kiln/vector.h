#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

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

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// Zero stays zero.
inline Vec2 normalized(Vec2 a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Zero stays zero.
inline Vec3 normalized(Vec3 a) {
    const float size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

constexpr Quat operator+(Quat a, Quat b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Quat operator*(Quat a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}
constexpr float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
constexpr Quat conjugate(Quat a) { return {-a.x, -a.y, -a.z, a.w}; }

/// Turns by `inner`, and then by `outer`.
constexpr Quat operator*(Quat outer, Quat inner) {
    const Vec3 a{outer.x, outer.y, outer.z};
    const Vec3 b{inner.x, inner.y, inner.z};
    const Vec3 axis = b * outer.w + a * inner.w + cross(a, b);
    return {axis.x, axis.y, axis.z, outer.w * inner.w - dot(a, b)};
}

/// Zero gives no rotation.
inline Quat normalized(Quat a) {
    const float size = std::sqrt(dot(a, a));
    return size > 0 ? a * (1 / size) : Quat();
}

/// A box along the axes. It starts out empty.
struct Bounds {
    // The parentheses around `min` and `max` here keep the macros of <windows.h> from expanding.
    static constexpr float kFar = (std::numeric_limits<float>::max)();

    Vec3 least{kFar, kFar, kFar};
    Vec3 most{-kFar, -kFar, -kFar};

    bool empty() const { return least.x > most.x; }
    Vec3 size() const { return empty() ? Vec3() : most - least; }

    void add(Vec3 point) {
        least = {(std::min)(least.x, point.x), (std::min)(least.y, point.y),
                 (std::min)(least.z, point.z)};
        most = {(std::max)(most.x, point.x), (std::max)(most.y, point.y),
                (std::max)(most.z, point.z)};
    }

    /// One of the 8.
    Vec3 corner(int index) const {
        return {(index & 1) != 0 ? most.x : least.x, (index & 2) != 0 ? most.y : least.y,
                (index & 4) != 0 ? most.z : least.z};
    }
};

inline Bounds bounds_of(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds.add(point);
    }
    return bounds;
}

}  // namespace kiln
