#include "formats/maya/modeling/face_offsets.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "formats/maya/modeling/new_faces.h"

namespace kiln::formats::maya {
namespace {

using glm::dvec3;

/// In centimeters. A shorter move is the noise of Maya's floats.
constexpr double kLeastMove = 1e-4;

struct Mean {
    dvec3 sum{0};
    int count = 0;

    void add(dvec3 value) {
        sum += value;
        ++count;
    }
    dvec3 value() const { return count > 0 ? sum / static_cast<double>(count) : sum; }
};

/// How each of a vertex's faces would move it, in world space.
struct VertexMoves {
    Mean moved;   ///< By Local Translate.
    Mean scaled;  ///< By Local Scale.
    Mean normal;
    Mean inward;               ///< Across each edge of the outline that ends at the vertex.
    dvec3 normal_by_angle{0};  ///< Each face counts by its angle at the vertex.

    std::vector<dvec3> normals;

    bool is_flat() const { return glm::length(normal.value()) > 1 - 1e-6; }
};

dvec3 unit_or_zero(dvec3 vector) {
    return glm::length(vector) > 1e-12 ? glm::normalize(vector) : dvec3(0);
}

/// Z is the normal. X is the world's X laid onto the face, or the world's Z if the face looks
/// along X.
glm::dmat3 axes_of(dvec3 normal) {
    const bool looks_along_x = glm::length(glm::cross(normal, dvec3(1, 0, 0))) < 1e-4;
    const dvec3 toward = looks_along_x ? dvec3(0, 0, 1) : dvec3(1, 0, 0);
    const dvec3 x = glm::normalize(toward - normal * glm::dot(toward, normal));
    return {x, glm::cross(normal, x), normal};
}

/// A face scales about the center of mass of its edges.
dvec3 center_of(const std::vector<dvec3>& points) {
    dvec3 sum(0);
    double length = 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const dvec3 next = points[(at + 1) % points.size()];
        sum += (points[at] + next) / 2.0 * glm::distance(points[at], next);
        length += glm::distance(points[at], next);
    }
    return length > 0 ? sum / length : points[0];
}

double angle_at(const std::vector<dvec3>& points, std::size_t at) {
    const dvec3 ahead = points[(at + 1) % points.size()] - points[at];
    const dvec3 behind = points[(at + points.size() - 1) % points.size()] - points[at];
    return std::atan2(glm::length(glm::cross(ahead, behind)), glm::dot(ahead, behind));
}

std::map<int, VertexMoves> gather_moves(const Options& options, const PolyMesh& mesh,
                                        std::span<const int> faces) {
    const glm::dmat4 to_world = options.matrix("inputMatrix");
    const dvec3 translation = options.vector("localTranslate");
    const dvec3 growth = options.vector("localScale") - 1.0;
    std::map<int, int> edge_uses;
    for (const int face : faces) {
        for (const Corner& corner : mesh.faces[face].corners) {
            ++edge_uses[corner.edge];
        }
    }
    std::map<int, VertexMoves> by_vertex;
    for (const int number : faces) {
        const Face& face = mesh.faces[number];
        std::vector<dvec3> points;
        for (const Corner& corner : face.corners) {
            points.emplace_back(to_world * glm::dvec4(mesh.vertices[corner.vertex], 1));
        }
        const dvec3 normal = world_normal(mesh, face, to_world);
        const glm::dmat3 axes = axes_of(normal);
        const dvec3 center = center_of(points);
        for (int at = 0; at < face.size(); ++at) {
            VertexMoves& moves = by_vertex[face.at(at).vertex];
            const dvec3 local = glm::transpose(axes) * (points[at] - center);
            moves.moved.add(axes * translation);
            moves.scaled.add(axes * (local * growth));
            moves.normal.add(normal);
            moves.normals.push_back(normal);
            moves.normal_by_angle += normal * angle_at(points, at);
            if (edge_uses[face.at(at).edge] == 1) {
                const dvec3 along = points[(at + 1) % face.size()] - points[at];
                const dvec3 inward = unit_or_zero(glm::cross(normal, along));
                moves.inward.add(inward);
                by_vertex[face.at(at + 1).vertex].inward.add(inward);
            }
        }
    }
    return by_vertex;
}

/// A vertex on the outline goes to the mean of where its faces go. One inside it goes the whole
/// distance along its own normal.
dvec3 local_offset(const Options& options, const VertexMoves& moves) {
    if (moves.inward.count > 0) {
        return moves.moved.value() + moves.scaled.value();
    }
    options.require(glm::length(moves.scaled.value()) < kLeastMove,
                    "scales uneven faces round an inner vertex");
    const dvec3 translation = options.vector("localTranslate");
    if (std::hypot(translation.x, translation.y) < kLeastMove) {
        return unit_or_zero(moves.normal_by_angle) * translation.z;
    }
    options.require(moves.is_flat(), "moves a curved surface sideways");
    return moves.moved.value();
}

/// Returns the mitered move that raises each of a vertex's faces by one. Where the faces ask for
/// different moves, Kiln does not know which Maya takes.
dvec3 unit_rise(const Options& options, const VertexMoves& moves) {
    const dvec3 mean = moves.normal.value();
    const dvec3 rise = mean / glm::dot(mean, mean);
    options.require(
        std::ranges::all_of(moves.normals,
                            [&](dvec3 it) { return std::abs(glm::dot(it, rise) - 1) < 1e-4; }),
        "gives Thickness to faces that meet unevenly");
    return rise;
}

}  // namespace

std::map<int, dvec3> face_offsets(const Options& options, const PolyMesh& mesh,
                                  std::span<const int> faces) {
    const glm::dmat4 to_world = invertible_matrix(options);
    const glm::dmat3 to_mesh = glm::inverse(glm::dmat3(to_world));
    const double thickness = options.number("thickness");
    const double inset = options.number("offset");
    const bool is_offset = thickness != 0 || inset != 0;
    const bool is_scaled = options.vector("localScale") != dvec3(1);
    options.require(inset == 0 || !is_scaled, "has both an Offset and a Local Scale");
    if (is_offset || is_scaled || glm::length(options.vector("localTranslate")) > 1e-9) {
        options.require(glm::length(options.vector("translate")) < 1e-9,
                        "moves faces both in the world and along their own axes");
        options.require(glm::determinant(to_world) > 0, "extrudes a mesh with a negative scale");
        for (const int face : faces) {
            options.require(world_normal(mesh, mesh.faces[face], to_world) != dvec3(0),
                            "moves a face that has no area");
        }
    }
    std::map<int, dvec3> offsets;
    for (const auto& [vertex, moves] : gather_moves(options, mesh, faces)) {
        options.require(inset == 0 || moves.is_flat(),
                        "gives an Offset to faces that are not in one plane");
        dvec3 offset = local_offset(options, moves) + options.vector("translate");
        if (thickness != 0) {
            offset += unit_rise(options, moves) * thickness;
        }
        // The outline's corners are mitered.
        if (const dvec3 inward = moves.inward.value(); glm::length(inward) > 1e-6) {
            offset += inward * inset / glm::dot(inward, inward);
        }
        offsets[vertex] = to_mesh * offset;
    }
    return offsets;
}

}  // namespace kiln::formats::maya
