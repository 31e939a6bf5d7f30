// polyBridgeEdge joins two rows of border edges with a row of quads.
#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"

namespace kiln::formats::maya {
namespace {

/// An edge of a border, as a face across the border has it.
struct BorderEdge {
    Corner from;
    Corner to;
    int face = 0;  ///< The edge's only face so far.
};

/// Returns the listed edges by the vertex from which they lead.
std::map<int, BorderEdge> find_border_edges(const Options& options, const PolyMesh& mesh) {
    const std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    std::map<int, BorderEdge> borders;
    for (const int edge : options.listed(mesh, &Components::edges)) {
        options.require(sides[edge].size() == 1, "bridges an edge that is not on a border");
        const auto [face, corner] = sides[edge][0];
        const BorderEdge border{with_edge(mesh.faces[face].at(corner + 1), edge),
                                mesh.faces[face].at(corner), face};
        options.require(borders.emplace(border.from.vertex, border).second,
                        "bridges borders that touch");
    }
    return borders;
}

/// Removes the row that starts at a vertex from `borders`, and returns it.
std::vector<BorderEdge> take_row(const Options& options, double start,
                                 std::map<int, BorderEdge>& borders) {
    options.check(start >= 0 && start <= std::numeric_limits<int>::max());
    std::vector<BorderEdge> row;
    for (auto next = borders.find(static_cast<int>(start)); next != borders.end();) {
        row.push_back(next->second);
        borders.erase(next);
        next = borders.find(row.back().to.vertex);
    }
    return row;
}

bool is_loop(const std::vector<BorderEdge>& row) {
    return row.front().from.vertex == row.back().to.vertex;
}

/// Where a bridge takes an edge whose face has other UVs, Maya sews those.
void require_no_uv_seam(const Options& options, const PolyMesh& mesh, std::size_t first_new_face) {
    for (const std::vector<FaceCorner>& sides : corners_by_edge(mesh)) {
        if (sides.size() == 2 && std::cmp_less(sides[0].face, first_new_face) &&
            std::cmp_greater_equal(sides[1].face, first_new_face)) {
            const auto uvs = [&](FaceCorner at, int step) {
                return mesh.faces[at.face].at(at.corner + step).uvs;
            };
            options.require(
                uvs(sides[0], 0) == uvs(sides[1], 1) && uvs(sides[0], 1) == uvs(sides[1], 0),
                "closes a UV seam");
        }
    }
}

void bridge(const Options& options, PolyMesh& mesh) {
    require_plain_mesh(options, mesh);
    require_level_ramp(options, "taperCurve", 1);
    options.require(options.number("divisions") == 0, "has divisions");
    options.require(options.is_on("direction"), "has an automatic direction");
    std::map<int, BorderEdge> borders = find_border_edges(options, mesh);
    const std::vector<BorderEdge> near = take_row(options, options.number("startVert1"), borders);
    std::vector<BorderEdge> far = take_row(options, options.number("startVert2"), borders);
    options.require(borders.empty() && !near.empty() && near.size() == far.size() &&
                        is_loop(near) == is_loop(far),
                    "does not list two rows of edges that are alike");
    std::ranges::reverse(far);

    std::map<std::pair<int, int>, int> joined;
    for (int edge = 0; edge < std::ssize(mesh.edges); ++edge) {
        joined.emplace(std::minmax(mesh.edges[edge].vertices[0], mesh.edges[edge].vertices[1]),
                       edge);
    }
    // Across a hole, an edge may be there already.
    const auto span = [&](const Corner& from, const Corner& to) {
        const auto [known, is_new] = joined.try_emplace(std::minmax(from.vertex, to.vertex));
        if (is_new) {
            known->second = append(mesh.edges, {{from.vertex, to.vertex}});
        }
        options.require(from.vertex != to.vertex, "bridges rows that touch");
        return known->second;
    };
    const std::size_t first_new_face = mesh.faces.size();
    // The edge across the end of the row comes first.
    span(near.back().to, far.back().from);
    for (std::size_t at = 0; at < near.size(); ++at) {
        const BorderEdge& one = near[at];
        const BorderEdge& other = far[at];
        require_same_material(options, mesh.faces[one.face], mesh.faces[other.face]);
        const int behind = span(one.from, other.to);
        const int ahead = span(one.to, other.from);
        mesh.faces.push_back(
            {{one.from, with_edge(one.to, ahead), other.from, with_edge(other.to, behind)},
             mesh.faces[one.face].groups});
        for (const Corner& corner : mesh.faces.back().corners) {
            mesh.edges[corner.edge].is_hard = true;
        }
    }
    require_plain_mesh(options, mesh);
    require_no_uv_seam(options, mesh, first_new_face);
}

}  // namespace

Modifier poly_bridge_edge() {
    // The directions only bend a bridge that has divisions.
    return {"polyBridgeEdge",
            {{"divisions", "dv", Unit::kPlain, glm::dvec3(5)},
             {"startVert1", "sv1", Unit::kPlain, glm::dvec3(-1)},
             {"startVert2", "sv2", Unit::kPlain, glm::dvec3(-1)},
             {"taperCurve", "c", Unit::kData},
             {"direction", "d"},
             {"sourceDirection", "sd"},
             {"targetDirection", "td"}},
            bridge};
}

}  // namespace kiln::formats::maya
