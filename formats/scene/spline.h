#pragma once

#include <vector>

#include "formats/scene/scene.h"
#include "formats/scene/space.h"

namespace kiln::formats {

struct NurbsCurve {
    std::size_t order = 0;           ///< The degree plus one.
    std::vector<glm::dvec4> points;  ///< Each with its weight.
    std::vector<double> knots;       ///< As many as the points and the order together.
};

/// Returns 16 points for each span of the curve, and its end. Throws `FormatError` if the knots do
/// not fit the points.
std::vector<glm::dvec3> sample_nurbs(const NurbsCurve& curve);

/// Makes a spline through the points. If it ends where it starts, it is closed and loses its last
/// point.
SceneSpline make_spline(std::uint32_t node, const std::vector<glm::dvec3>& points,
                        const glm::dmat4& to_node);

}  // namespace kiln::formats
