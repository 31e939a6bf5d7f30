#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace kiln::formats {

struct NurbsCurve {
    std::size_t order = 0;           ///< The degree and one.
    std::vector<glm::dvec4> points;  ///< Each with its weight.
    std::vector<double> knots;       ///< As many as the points and the order together.
};

/// 16 points for each span, and its end. Throws `FormatError`.
std::vector<glm::dvec3> sample_nurbs(const NurbsCurve& curve);

}  // namespace kiln::formats
