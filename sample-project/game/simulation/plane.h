// The simulation calls no trigonometric function, since their last digits differ between systems
// and a replay must not. A direction is a unit vector.
#pragma once

#include "kiln/vector.h"

namespace demo {

using kiln::Vec2;
using kiln::Vec3;

inline constexpr int kStepsASecond = 60;
inline constexpr float kStep = 1.0F / kStepsASecond;

/// Turns a direction a quarter to the right, as seen from above with Y down.
constexpr Vec2 to_the_right(Vec2 direction) { return {-direction.y, direction.x}; }

/// Turns a direction by a small angle in radians.
inline Vec2 turned(Vec2 direction, float angle) {
    return normalized(direction + to_the_right(direction) * angle);
}

/// Drops a point's height.
constexpr Vec2 flat(Vec3 point) { return {point.x, point.z}; }

/// Gives a place on the plane a height.
constexpr Vec3 lifted(Vec2 place, float height) { return {place.x, height, place.y}; }

/// Returns the distance between two places.
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }

}  // namespace demo
