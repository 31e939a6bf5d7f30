// polyMirror adds a mesh's mirror image across a plane of the world, and may merge their borders.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <numbers>

#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"

namespace kiln::formats::maya {
namespace {

constexpr double kMergeBorders = 1;
constexpr double kBridgeBorders = 2;
constexpr double kObjectAxis = 1;
constexpr double kWorldAxis = 2;

/// In centimeters. Maya's floats may put a vertex this far behind a plane on which it lies.
constexpr double kOnPlane = 1e-5;

/// Returns each vertex's distance from the plane, which is negative on the side that a cut removes.
std::vector<double> find_clearances(const Options& options, const PolyMesh& mesh, int axis) {
    const glm::dmat4 to_world = options.matrix("inputMatrix");
    const double side = options.is_on("axisDirection") ? 1 : -1;
    const double plane = options.vector("pivot")[axis];
    std::vector<double> clearances;
    clearances.reserve(mesh.vertices.size());
    for (const glm::dvec3& vertex : mesh.vertices) {
        clearances.push_back(side * ((to_world * glm::dvec4(vertex, 1))[axis] - plane));
    }
    return clearances;
}

/// Marks the vertices that merge with their images: those of a border that come close enough.
std::vector<bool> find_seam(const Options& options, const PolyMesh& mesh,
                            const std::vector<double>& clearances) {
    std::vector<bool> is_merged(mesh.vertices.size());
    if (options.number("mergeMode") != kMergeBorders) {
        return is_merged;
    }
    const bool has_threshold = options.is_on("mergeThresholdType");
    const double threshold = options.number("mergeThreshold");
    const std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    for (std::size_t edge = 0; edge < mesh.edges.size(); ++edge) {
        if (sides[edge].size() == 1) {
            options.require(has_threshold, "merges by an automatic threshold");
            for (const int vertex : mesh.edges[edge].vertices) {
                is_merged[vertex] = 2 * std::abs(clearances[vertex]) <= threshold;
            }
        }
    }
    return is_merged;
}

/// Returns the number of each vertex's image. One that is merged moves onto the plane.
std::vector<int> add_image_vertices(const glm::dmat4& reflection,
                                    const std::vector<bool>& is_merged, PolyMesh& mesh) {
    std::vector<int> images;
    for (int vertex = 0; vertex < std::ssize(is_merged); ++vertex) {
        const glm::dvec3 image = reflection * glm::dvec4(mesh.vertices[vertex], 1);
        if (is_merged[vertex]) {
            mesh.vertices[vertex] = (mesh.vertices[vertex] + image) / 2.0;
        }
        images.push_back(is_merged[vertex] ? vertex : append(mesh.vertices, image));
    }
    return images;
}

/// The image's edges and UVs are numbered as the faces come to them. Returns the edges that are
/// their own images.
std::vector<int> add_image_faces(const std::vector<int>& images, PolyMesh& mesh) {
    std::vector<int> seam;
    std::map<int, int> edges;
    std::map<int, int> uvs{{kAbsent, kAbsent}};
    for (Face face : std::vector(mesh.faces)) {
        for (Corner& corner : face.corners) {
            if (!edges.contains(corner.edge)) {
                const auto [ends, is_hard] = mesh.edges[corner.edge];
                const Edge image{{images[ends[0]], images[ends[1]]}, is_hard};
                edges[corner.edge] = image.vertices == ends ? seam.emplace_back(corner.edge)
                                                            : append(mesh.edges, image);
            }
            if (const int uv = corner.uvs[0]; !uvs.contains(uv)) {
                uvs[uv] = append(mesh.uv_sets[0].values, mesh.uv_sets[0].values[uv]);
            }
            corner.vertex = images[corner.vertex];
            corner.edge = edges[corner.edge];
            corner.uvs[0] = uvs[corner.uvs[0]];
        }
        reverse_face(face);
        mesh.faces.push_back(std::move(face));
    }
    return seam;
}

/// The pivot gives the plane, and the node's other attributes must agree with it.
void check_plane(const Options& options, int along) {
    const double mode = options.number("mergeMode");
    const double origin = options.number("mirrorAxis");
    options.require(
        (mode == 0 || mode == kMergeBorders || mode == 3) && (origin == 0 || origin == kWorldAxis),
        "has an option that Kiln does not know");
    const auto is_on_plane = [&](double place) {
        return std::abs(place - options.vector("pivot")[along]) < 1e-3;
    };
    options.check(origin != kWorldAxis || is_on_plane(options.number("mirrorPosition")));
}

void mirror(const Options& options, PolyMesh& mesh) {
    require_plain_mesh(options, mesh);
    const double axis = options.number("axis");
    options.require(options.is_on("worldSpace") && (axis == 0 || axis == 2) &&
                        options.number("mirrorAxis") != kObjectAxis,
                    "does not mirror along the world's X or Z");
    options.require(options.listed(mesh, &Components::faces).size() == mesh.faces.size(),
                    "mirrors only some faces");
    options.require(options.number("mergeMode") != kBridgeBorders, "bridges the mesh to its image");
    options.require_defaults({"smoothingAngle"});
    const int along = static_cast<int>(axis);
    check_plane(options, along);
    const std::vector<double> clearances = find_clearances(options, mesh, along);
    options.require(!options.is_on("cutMesh") ||
                        std::ranges::all_of(clearances, [](double it) { return it > -kOnPlane; }),
                    "cuts the mesh");
    const auto faces = static_cast<double>(mesh.faces.size());
    options.check(options.number("firstNewFace") == faces &&
                  options.number("lastNewFace") == 2 * faces - 1);

    const glm::dmat4 to_world = invertible_matrix(options);
    glm::dmat4 flip(1);
    flip[along][along] = -1;
    flip[3][along] = 2 * options.vector("pivot")[along];
    const std::vector<int> images = add_image_vertices(glm::inverse(to_world) * flip * to_world,
                                                       find_seam(options, mesh, clearances), mesh);
    const std::vector<int> seam = add_image_faces(images, mesh);
    require_plain_mesh(options, mesh);
    harden_by_angle(options, seam, mesh);
}

}  // namespace

Modifier poly_mirror() {
    // The pivot lies on the plane, wherever the artist took the plane from.
    return {"polyMirror",
            {{"axis", "a"},
             {"axisDirection", "ad", Unit::kPlain, kOne},
             {"pivot?", "p?", Unit::kLength},
             {"mirrorAxis", "ma", Unit::kPlain, glm::dvec3(kWorldAxis)},
             {"mirrorPosition", "mps", Unit::kLength},
             {"mirrorPlaneCenter?", "pc?", Unit::kLength},
             {"mergeMode", "mm", Unit::kPlain, glm::dvec3(kMergeBorders)},
             {"mergeThresholdType", "mtt"},
             {"mergeThreshold", "mt", Unit::kLength, glm::dvec3(0.001)},
             {"smoothingAngle", "sa", Unit::kAngle, glm::dvec3(std::numbers::pi / 6)},
             {"firstNewFace", "fnf"},
             {"lastNewFace", "lnf"},
             {"cutMesh", "cm"},
             {"scalePivot?", "sp?"}},
            mirror};
}

}  // namespace kiln::formats::maya
