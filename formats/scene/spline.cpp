#include "formats/scene/spline.h"

#include <algorithm>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kHighestOrder = 16;
constexpr int kPointsPerSpan = 16;

/// De Boor's algorithm, for a parameter from the knot `span` to the next.
glm::dvec3 point_at(const NurbsCurve& curve, std::size_t span, double parameter) {
    const std::size_t first = span + 1 - curve.order;
    std::vector<glm::dvec4> points;
    for (std::size_t at = first; at <= span; ++at) {
        points.emplace_back(glm::dvec3(curve.points[at]) * curve.points[at].w, curve.points[at].w);
    }
    for (std::size_t level = 1; level < curve.order; ++level) {
        for (std::size_t at = curve.order - 1; at >= level; --at) {
            const double low = curve.knots[first + at];
            const double share = (parameter - low) / (curve.knots[span + 1 + at - level] - low);
            points[at] = points[at - 1] * (1 - share) + points[at] * share;
        }
    }
    return glm::dvec3(points.back()) / points.back().w;
}

}  // namespace

std::vector<glm::dvec3> sample_nurbs(const NurbsCurve& curve) {
    if (curve.order < 2 || curve.order > kHighestOrder || curve.points.size() < curve.order ||
        curve.knots.size() != curve.points.size() + curve.order ||
        !std::ranges::is_sorted(curve.knots)) {
        throw_damaged("a curve's knots do not fit its points");
    }
    const int steps = curve.order == 2 ? 1 : kPointsPerSpan;
    std::vector<glm::dvec3> samples;
    for (std::size_t span = curve.order - 1; span < curve.points.size(); ++span) {
        const double length = curve.knots[span + 1] - curve.knots[span];
        for (int step = samples.empty() ? 0 : 1; step <= steps && length > 0; ++step) {
            samples.push_back(point_at(curve, span, curve.knots[span] + length * step / steps));
        }
    }
    return samples;
}

SceneSpline make_spline(std::uint32_t node, const std::vector<glm::dvec3>& points,
                        const glm::dmat4& to_node) {
    SceneSpline spline{node};
    for (const glm::dvec3& point : points) {
        spline.points.push_back(to_vec3(to_node * glm::dvec4(point, 1)));
    }
    spline.is_closed =
        points.size() > 2 && length(spline.points.back() - spline.points.front()) < 1e-6F;
    spline.points.resize(points.size() - (spline.is_closed ? 1 : 0));
    return spline;
}

}  // namespace kiln::formats
