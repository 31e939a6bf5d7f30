// polyPlanarProj gives faces new UVs, as they are seen on a plane or through a camera. The new UVs
// follow those that are left, in the order in which the faces first use them.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "formats/maya/evaluation/transform_attributes.h"
#include "formats/maya/modeling/modifiers.h"

namespace kiln::formats::maya {
namespace {

std::vector<glm::dvec2> project_on_plane(const Options& options,
                                         const std::vector<glm::dvec3>& points) {
    const glm::dmat4 to_plane = safe_inverse(TransformAttributes{
        .translate = options.vector("projectionCenter"), .rotate = options.vector("rotate")}
                                                 .matrix());
    const glm::dvec2 scale(options.vector("imageScale") / options.vector("projectionScale"));
    const glm::dvec2 center(options.vector("imageCenter"));
    std::vector<glm::dvec2> uvs;
    for (const glm::dvec3& point : points) {
        uvs.push_back(glm::dvec2(to_plane * glm::dvec4(point, 1)) * scale + center);
    }
    return uvs;
}

/// The view, in pixels, is scaled evenly to fit the unit square.
std::vector<glm::dvec2> project_through_camera(const Options& options,
                                               const std::vector<glm::dvec3>& points) {
    options.require_defaults({"imageCenter", "imageScale"});
    const glm::dmat4 camera = options.matrix("cameraMatrix");
    const glm::dvec2 port(options.number("portRight"), options.number("portTop"));
    glm::dvec2 low(HUGE_VAL);
    glm::dvec2 high(-HUGE_VAL);
    std::vector<glm::dvec2> uvs;
    for (const glm::dvec3& point : points) {
        const glm::dvec4 seen = camera * glm::dvec4(point, 1);
        options.require(seen.w > 0, "projects from inside the mesh");
        uvs.push_back(glm::dvec2(seen) / seen.w * port);
        low = glm::min(low, uvs.back());
        high = glm::max(high, uvs.back());
    }
    for (glm::dvec2& uv : uvs) {
        uv = (uv - low) / std::max(high.x - low.x, high.y - low.y);
    }
    return uvs;
}

void project_uvs(const Options& options, PolyMesh& mesh) {
    options.require(options.is_on("worldSpace"), "projects in object space");
    const std::size_t set = options.uv_set(mesh);
    const glm::dmat4 to_world = options.matrix("inputMatrix");
    std::vector<glm::dvec2>& values = mesh.uv_sets[set].values;
    std::vector<int> places(mesh.vertices.size(), kAbsent);
    std::vector<glm::dvec3> points;
    for (const int face : options.listed(mesh, &Components::faces)) {
        for (Corner& corner : mesh.faces[face].corners) {
            int& place = places[corner.vertex];
            if (place == kAbsent) {
                place = append(points,
                               glm::dvec3(to_world * glm::dvec4(mesh.vertices[corner.vertex], 1)));
            }
            corner.uvs[set] = static_cast<int>(values.size()) + place;
        }
    }
    const auto project = options.is_on("perspective") ? project_through_camera : project_on_plane;
    for (const glm::dvec2& uv : project(options, points)) {
        options.require(std::isfinite(uv.x + uv.y), "has a projection of no size");
        values.push_back(uv);
    }
    remove_unused_uvs(mesh);
}

}  // namespace

Modifier poly_planar_proj() {
    constexpr Parts kUv{"U", "V"};
    return {"polyPlanarProj",
            {{"projectionCenter?", "pc?", Unit::kLength},
             {"rotate?", "r?", Unit::kAngle, {}, kAxes, "ro"},
             {"projectionScale?", "ps?", Unit::kLength, kOne, kUv},
             {"imageCenter?", "ic?", Unit::kPlain, glm::dvec3(0.5), {"X", "Y"}},
             {"imageScale?", "is?", Unit::kPlain, kOne, kUv},
             {"perspective", "per"},
             {"cameraMatrix", "cam", Unit::kData},
             {"portRight", "prgt"},
             {"portTop", "ptop"}},
            project_uvs,
            VertexUse::kReads};
}

}  // namespace kiln::formats::maya
