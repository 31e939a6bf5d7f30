// A pack holds a camera's vertical field of view in radians, and files state it in other ways.
#pragma once

#include <cmath>
#include <glm/trigonometric.hpp>

namespace kiln::formats {

/// Converts a horizontal field of view. `aspect` is the image's width over its height.
inline double field_of_view_from_horizontal(double degrees, double aspect) {
    return 2 * std::atan(std::tan(glm::radians(degrees) / 2) / aspect);
}

/// Converts a film's height and a focal length, in the units that Maya and FBX give them.
inline double field_of_view_from_lens(double film_inches, double focal_millimeters) {
    constexpr double kMillimetersPerInch = 25.4;
    return 2 * std::atan2(film_inches * kMillimetersPerInch / 2, focal_millimeters);
}

}  // namespace kiln::formats
