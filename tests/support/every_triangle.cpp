// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
#include "tests/support/every_triangle.h"

namespace kiln::testing {
namespace {

std::optional<float> cast_at(Vec3 a, Vec3 b, Vec3 c, const Ray& ray) {
    constexpr float kOverlap = 1e-5F;
    const Vec3 across = cross(ray.direction, c - a);
    const float scale = 1 / dot(b - a, across);
    const float u = dot(ray.origin - a, across) * scale;
    if (u < -kOverlap || u > 1 + kOverlap) {
        return std::nullopt;
    }
    const Vec3 along = cross(ray.origin - a, b - a);
    const float v = dot(ray.direction, along) * scale;
    const float t = dot(c - a, along) * scale;
    const bool is_hit = v >= -kOverlap && u + v <= 1 + kOverlap && t >= 0 && t <= ray.reach;
    return is_hit ? std::optional(t) : std::nullopt;
}

}  // namespace

std::optional<float> cast_at_every_triangle(const Terrain& terrain, const Ray& ray) {
    std::optional<float> nearest;
    for (std::uint32_t row = 0; row < terrain.rows(); ++row) {
        Vec3 first = terrain.point(0, row);
        Vec3 below = terrain.point(0, row + 1);
        for (std::uint32_t column = 1; column <= terrain.columns(); ++column) {
            const Vec3 beside = terrain.point(column, row);
            const Vec3 last = terrain.point(column, row + 1);
            for (const Vec3 middle : {beside, below}) {
                const std::optional<float> t = cast_at(first, middle, last, ray);
                nearest = t && (!nearest || t < nearest) ? t : nearest;
            }
            first = beside;
            below = last;
        }
    }
    return nearest;
}

}  // namespace kiln::testing
