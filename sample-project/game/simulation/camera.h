#pragma once

#include <optional>

#include "kiln/collision.h"
#include "simulation/input.h"

namespace demo {

/// The camera belongs to the simulation, because the mouse picks units through it.
struct Camera {
    /// The pixels that a thing of 1 m covers at 1 m.
    static constexpr float kFocalLength = 880;

    Vec3 focus;
    Vec2 heading{0, -1};
    float distance = 25;
    float steepness = 0.62F;  ///< How far the view drops for each meter ahead.

    /// Returns the direction in which the camera looks.
    Vec3 forward() const { return normalized(lifted(heading, -steepness)); }

    /// Returns the direction to the right of the screen.
    Vec3 right() const { return lifted(to_the_right(heading), 0); }

    /// Returns the direction to the top of the screen.
    Vec3 up() const { return cross(right(), forward()); }

    /// Returns the camera's position.
    Vec3 eye() const { return focus - forward() * distance; }

    /// Returns the ray from the eye through a pixel.
    kiln::Ray ray_through(Vec2 pixel) const {
        const Vec2 offset = pixel - kScreen * 0.5F;
        return {eye(), normalized(forward() * kFocalLength + right() * offset.x - up() * offset.y)};
    }

    /// Returns the pixel that shows a point, or nothing if the point is behind the camera.
    std::optional<Vec2> pixel_of(Vec3 point) const {
        const Vec3 away = point - eye();
        const float depth = dot(away, forward());
        if (depth < 0.1F) {
            return std::nullopt;
        }
        return kScreen * 0.5F + Vec2{dot(away, right()), -dot(away, up())} * (kFocalLength / depth);
    }
};

}  // namespace demo
