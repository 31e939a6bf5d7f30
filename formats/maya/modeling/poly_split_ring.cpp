// polySplitRing is the Insert Edge Loop tool. It cuts the quads between a ring of edges.
#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"
#include "formats/maya/modeling/splitter.h"

namespace kiln::formats::maya {
namespace {

constexpr double kAbsolute = 0;
constexpr double kRelative = 1;
constexpr double kMultiple = 2;
constexpr double kMostNewVertices = 1e6;

struct RingEdge {
    int edge = kAbsent;
    bool runs_like_root = true;
};

struct Ring {
    std::vector<RingEdge> edges;
    bool is_closed = false;
};

/// Crosses quads, from one side of the root edge, for as long as the far edge is still unvisited.
Ring walk(const PolyMesh& mesh, const std::vector<std::vector<FaceCorner>>& sides, FaceCorner side,
          std::vector<bool>& unvisited) {
    const Corner& root = mesh.faces[side.face].at(side.corner);
    Ring ring;
    while (mesh.faces[side.face].size() == 4) {
        const Corner& far = mesh.faces[side.face].at(side.corner + 2);
        if (!unvisited[far.edge]) {
            ring.is_closed = far.edge == root.edge;
            break;
        }
        unvisited[far.edge] = false;
        ring.edges.push_back({far.edge, runs_forward(mesh, far) != runs_forward(mesh, root)});
        if (sides[far.edge].size() < 2) {
            break;
        }
        side = sides[far.edge][sides[far.edge][0].face == side.face ? 1 : 0];
    }
    return ring;
}

/// A closed ring starts at the root edge, and an open one at its end. Both cross the root edge
/// into the face that runs forward along it.
Ring find_ring(const Options& options, const PolyMesh& mesh) {
    const std::vector<int> listed = options.listed(mesh, &Components::edges);
    const auto root = std::ranges::find(listed, options.number("rootEdge"));
    options.check(root != listed.end());
    std::vector<bool> unvisited = mark(listed, mesh.edges.size());
    unvisited[*root] = false;

    const std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    std::vector<FaceCorner> starts = sides[*root];
    options.check(!starts.empty());
    if (!runs_forward(mesh, mesh.faces[starts[0].face].at(starts[0].corner))) {
        std::ranges::reverse(starts);
    }
    Ring ring = walk(mesh, sides, starts[0], unvisited);
    ring.edges.insert(ring.edges.begin(), {*root});
    if (!ring.is_closed && starts.size() == 2) {
        const std::vector<RingEdge> behind = walk(mesh, sides, starts[1], unvisited).edges;
        ring.edges.insert(ring.edges.begin(), behind.rbegin(), behind.rend());
    }
    options.require(ring.edges.size() == listed.size(), "lists edges that are no ring of quads");
    return ring;
}

/// Adds one loop, and leaves in the ring the parts of its edges that lie before the loop.
void insert_loop(Splitter& splitter, const PolyMesh& mesh, double share, Ring& ring,
                 std::vector<int>& cuts) {
    const int first = static_cast<int>(mesh.vertices.size());
    int vertex = first;
    for (RingEdge& ring_edge : ring.edges) {
        vertex = splitter.split_edge(ring_edge.edge, ring_edge.runs_like_root ? share : 1 - share);
        if (!ring_edge.runs_like_root) {
            ring_edge.edge = static_cast<int>(mesh.edges.size()) - 1;
        }
        if (vertex > first) {
            const auto cut = vertex == first + 1 ? Splitter::Cut::kRingStart : Splitter::Cut::kRing;
            cuts.push_back(splitter.split_face(vertex - 1, vertex, cut));
        }
    }
    if (ring.is_closed) {
        cuts.push_back(splitter.split_face(vertex, first, Splitter::Cut::kBetweenVertices));
    }
}

bool has_equal_edges(const PolyMesh& mesh, const Ring& ring) {
    const auto length_of = [&](const RingEdge& ring_edge) {
        const auto [start, end] = mesh.edges[ring_edge.edge].vertices;
        return glm::distance(mesh.vertices[start], mesh.vertices[end]);
    };
    const auto [shortest, longest] = std::ranges::minmax(ring.edges, {}, length_of);
    return length_of(longest) <= length_of(shortest) * (1 + 1e-5);
}

void split_ring(const Options& options, PolyMesh& mesh) {
    const double type = options.number("splitType");
    require_level_ramp(options, "profileCurve", 0);
    Splitter splitter(options, mesh);
    Ring ring = find_ring(options, mesh);
    std::vector<int> cuts;
    if (type != kMultiple) {
        options.require(type == kRelative || (type == kAbsolute && has_equal_edges(mesh, ring)),
                        "splits edges of different lengths at one distance");
        const double weight = options.number("weight");
        options.require(weight > 0 && weight < 1, "splits at the end of an edge");
        insert_loop(splitter, mesh, weight, ring, cuts);
    } else {
        const double loops = options.number("divisions");
        options.require(
            loops >= 1 && loops * static_cast<double>(ring.edges.size()) <= kMostNewVertices,
            "adds no vertex, or over a million");
        for (int left = static_cast<int>(loops); left > 0; --left) {
            insert_loop(splitter, mesh, left / (left + 1.0), ring, cuts);
        }
    }
    harden_by_angle(options, cuts, mesh);
}

}  // namespace

Modifier poly_split_ring() {
    return {"polySplitRing",
            {{"weight", "wt", Unit::kPlain, glm::dvec3(0.5)},
             {"rootEdge", "re", Unit::kPlain, glm::dvec3(-1)},
             {"splitType", "stp", Unit::kPlain, glm::dvec3(kRelative)},
             {"divisions", "div", Unit::kPlain, glm::dvec3(2)},
             {"smoothingAngle", "sma", Unit::kAngle, glm::dvec3(std::numbers::pi)},
             {"direction", "dr"},
             {"profileCurve", "p", Unit::kData},
             {"useEqualMultiplier", "uem"},
             {"fixQuads", "fq"}},
            split_ring};
}

}  // namespace kiln::formats::maya
