// polyExtrudeEdge adds a quad to each listed edge of a border.
#include <glm/geometric.hpp>

#include "formats/maya/modeling/extrusion.h"
#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"

namespace kiln::formats::maya {
namespace {

/// The quad runs against the face that has the edge, and its UVs fill the unit square.
void add_quad(PolyMesh& mesh, EdgeCopier& copier, FaceCorner side) {
    const Face& beside = mesh.faces[side.face];
    const int edge = beside.at(side.corner).edge;
    const int from = beside.at(side.corner + 1).vertex;
    const int to = beside.at(side.corner).vertex;
    const int copy = copier.copy_edge(edge);
    Face quad{{{from, edge},
               {to, copier.copy_vertex(to).edge},
               {copier.copy_vertex(to).vertex, copy},
               {copier.copy_vertex(from).vertex, copier.copy_vertex(from).edge}},
              beside.groups};
    constexpr std::array<glm::dvec2, 4> kSquare{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (int corner = 0; corner < quad.size(); ++corner) {
        quad.at(corner).uvs[0] = append(mesh.uv_sets[0].values, kSquare[corner]);
    }
    mesh.faces.push_back(std::move(quad));
}

void extrude_edges(const Options& options, PolyMesh& mesh) {
    require_plain_mesh(options, mesh);
    // Maya 2025 gives the quads other UVs, some of which are those of the border.
    options.require(options.node().units->maya_version < 2025, "was saved by Maya 2025 or later");
    options.require_defaults({"keepFacesTogether", "translate", "smoothingAngle"});
    require_level_ramp(options, "taperCurve", 1);
    options.require(glm::length(options.vector("localTranslate")) < 1e-9,
                    "moves its edges by Local Translate");
    options.require(!mesh.uv_sets.empty() && !mesh.uv_sets[0].values.empty(),
                    "extrudes a mesh without UVs");
    const std::vector<int> edges = options.listed(mesh, &Components::edges);
    options.check(!edges.empty());
    std::vector<int> vertices;
    for (const int edge : edges) {
        vertices.insert(vertices.end(), mesh.edges[edge].vertices.begin(),
                        mesh.edges[edge].vertices.end());
    }
    check_bounding_box(options, mesh, vertices);

    std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    EdgeCopier copier(mesh);
    for (const int edge : edges) {
        options.require(sides[edge].size() == 1, "extrudes an edge that is not on a border");
        // The quad has no area until a tweak moves its far side, so all its edges are hard.
        mesh.edges[edge].is_hard = true;
        add_quad(mesh, copier, sides[edge][0]);
        sides[edge].clear();
    }
}

}  // namespace

Modifier poly_extrude_edge() { return {"polyExtrudeEdge", extrusion_entries({}), extrude_edges}; }

}  // namespace kiln::formats::maya
