#include "formats/maya/modeling/new_faces.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <set>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/smoothing_angle.h"

namespace kiln::formats::maya {

void require_plain_mesh(const Options& options, const PolyMesh& mesh) {
    std::vector<int> face_counts(mesh.edges.size());
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) {
            SetValues other_uvs = corner.uvs;
            other_uvs[0] = kAbsent;
            options.require(other_uvs == kNoValues && corner.colors == kNoValues &&
                                corner.normal == glm::vec3(0),
                            "edits a mesh with colors, locked normals or several UV sets");
            options.require(++face_counts[corner.edge] <= 2, "edits a non-manifold mesh");
        }
    }
}

void require_level_ramp(const Options& options, std::string_view ramp, double level) {
    for_each_item(options.node(), ramp, [&](std::size_t, Words& words, const Units&) {
        // A point is its place, its value and its kind of interpolation.
        options.require(take_vector(words).y == level, "has a taper or a profile curve");
    });
}

void require_same_material(const Options& options, const Face& one, const Face& other) {
    const auto shading_of = [](const Face& face) {
        std::set<const Node*> engines;
        for (const Node* group : face.groups) {
            for (const auto& [attribute, target] : group->outputs) {
                if (target.node->type == "shadingEngine") {
                    engines.insert(target.node);
                }
            }
        }
        return engines;
    };
    options.require(one.groups == other.groups ||
                        (!shading_of(one).empty() && shading_of(one) == shading_of(other)),
                    "joins faces of different materials");
}

glm::dmat4 invertible_matrix(const Options& options) {
    const glm::dmat4 matrix = options.matrix("inputMatrix");
    options.require(std::isnormal(glm::determinant(matrix)), "edits a mesh with a scale of zero");
    return matrix;
}

void check_bounding_box(const Options& options, const PolyMesh& mesh,
                        std::span<const int> vertices) {
    if (!options.is_stored("compBoundingBoxMin") && !options.is_stored("compBoundingBoxMax")) {
        return;
    }
    const glm::dmat4 to_world = options.matrix("inputMatrix");
    glm::dvec3 low(std::numeric_limits<double>::max());
    glm::dvec3 high = -low;
    for (const int vertex : vertices) {
        const glm::dvec3 point = to_world * glm::dvec4(mesh.vertices[vertex], 1);
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const glm::dvec3 stored_low = options.vector("compBoundingBoxMin");
    const glm::dvec3 stored_high = options.vector("compBoundingBoxMax");
    // Maya's vertices are floats.
    const double tolerance =
        2e-4 * std::max({1.0, glm::length(stored_low), glm::length(stored_high)});
    options.check(glm::distance(low, stored_low) <= tolerance &&
                  glm::distance(high, stored_high) <= tolerance);
}

glm::dvec3 world_normal(const PolyMesh& mesh, const Face& face, const glm::dmat4& to_world) {
    const auto from_first = [&](int corner) {
        return glm::dmat3(to_world) *
               (mesh.vertices[face.at(corner).vertex] - mesh.vertices[face.at(0).vertex]);
    };
    glm::dvec3 sum(0);
    for (int corner = 1; corner + 1 < face.size(); ++corner) {
        sum += glm::cross(from_first(corner), from_first(corner + 1));
    }
    return glm::length(sum) > 1e-12 ? glm::normalize(sum) : glm::dvec3(0);
}

void harden_by_angle(const Options& options, std::span<const int> edges, PolyMesh& mesh) {
    const double angle = options.number("smoothingAngle");
    const glm::dmat4 to_world =
        options.is_on("worldSpace") ? options.matrix("inputMatrix") : glm::dmat4(1);
    std::vector<glm::dvec3> normals;
    normals.reserve(mesh.faces.size());
    for (const Face& face : mesh.faces) {
        normals.push_back(world_normal(mesh, face, to_world));
    }
    harden_edges(options, angle, edges, normals, mesh);
}

}  // namespace kiln::formats::maya
