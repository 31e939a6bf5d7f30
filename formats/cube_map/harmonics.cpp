// Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps", 2001.
#include <array>
#include <glm/geometric.hpp>

#include "formats/cube_map/faces.h"
#include "formats/cube_map/lighting.h"

namespace kiln::formats {
namespace {

std::array<double, 9> polynomials_at(glm::dvec3 direction) {
    const double x = direction[0];
    const double y = direction[1];
    const double z = direction[2];
    return {1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y};
}

/// Each scale is the cosine lobe's factor for its band (1, 2/3 or 1/4), divided by the mean of the
/// polynomial's square on the sphere.
constexpr std::array<double, 9> kScales{1, 2, 2, 2, 3.75, 3.75, 0.3125, 3.75, 0.9375};

}  // namespace

Harmonics diffuse_harmonics(const CubeMap& cube) {
    const std::uint32_t side = cube[0].width;
    std::array<glm::dvec3, 9> sums{};
    double whole = 0;
    for (std::size_t face = 0; face < cube.size(); ++face) {
        for (std::uint32_t at = 0; at < side * side; ++at) {
            const float u = cube::middle_of(at % side, side);
            const float v = cube::middle_of(at / side, side);
            const double angle = cube::solid_angle_at(u, v);
            const glm::dvec3 light = glm::dvec3(cube::to_vector(cube[face].pixels[at])) * angle;
            const std::array<double, 9> terms =
                polynomials_at(glm::normalize(glm::dvec3(cube::axes_of(face).point(u, v))));
            for (std::size_t term = 0; term < terms.size(); ++term) {
                sums[term] += light * terms[term];
            }
            whole += angle;
        }
    }
    Harmonics harmonics{};
    for (std::size_t term = 0; term < sums.size(); ++term) {
        const glm::vec3 color(sums[term] * (kScales[term] / whole));
        harmonics[term] = {color[0], color[1], color[2]};
    }
    return harmonics;
}

}  // namespace kiln::formats
