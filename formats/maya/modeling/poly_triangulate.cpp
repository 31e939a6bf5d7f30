// polyTriangulate cuts each quad in two, and the halves take its place among the faces. Where it is
// not clear which diagonal Maya takes, Kiln refuses.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"

namespace kiln::formats::maya {
namespace {

/// Returns whether the diagonal ends at the first corner. It is the shorter one, if that also faces
/// the smaller angles. Of two equal ones, it is the other.
bool cuts_first_corner(const Options& options, const PolyMesh& mesh, const Face& quad) {
    const auto at = [&](int corner) { return mesh.vertices[quad.at(corner).vertex]; };
    const glm::dvec3 normal = face_normal(mesh, quad);
    double angle_excess = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::dvec3 ahead = at(corner + 1) - at(corner);
        const glm::dvec3 behind = at(corner - 1) - at(corner);
        const glm::dvec3 turn = glm::cross(ahead, behind);
        options.require(glm::dot(turn, normal) > 0, "cuts a quad that is not convex");
        angle_excess +=
            std::atan2(glm::length(turn), glm::dot(ahead, behind)) * (corner % 2 == 0 ? 1 : -1);
    }
    const double length_excess = glm::distance(at(1), at(3)) / glm::distance(at(0), at(2)) - 1;
    const bool cuts_first = length_excess > 1e-3 && angle_excess > 0;
    options.require(cuts_first || (length_excess < 1e-5 && angle_excess < 1e-4),
                    "cuts a quad whose diagonals are about as good as each other");
    return cuts_first;
}

void triangulate(const Options& options, PolyMesh& mesh) {
    const std::vector<bool> is_listed =
        mark(options.listed(mesh, &Components::faces), mesh.faces.size());
    std::vector<Face> faces;
    for (std::size_t number = 0; number < mesh.faces.size(); ++number) {
        const Face& face = mesh.faces[number];
        if (!is_listed[number] || face.size() == 3) {
            faces.push_back(face);
            continue;
        }
        options.require(face.size() == 4, "cuts a face of over four sides");
        const bool cuts_first = cuts_first_corner(options, mesh, face);
        const Corner& from = face.at(cuts_first ? 2 : 1);
        const Corner& to = face.at(cuts_first ? 0 : 3);
        const int diagonal = append(mesh.edges, Edge{{from.vertex, to.vertex}});

        faces.push_back(
            {{face.at(cuts_first ? 1 : 0), with_edge(from, diagonal), to}, face.groups});
        faces.push_back(
            {{with_edge(to, diagonal), from, face.at(cuts_first ? 3 : 2)}, face.groups});
    }
    mesh.faces = std::move(faces);
}

}  // namespace

Modifier poly_triangulate() { return {"polyTriangulate", {}, triangulate}; }

}  // namespace kiln::formats::maya
