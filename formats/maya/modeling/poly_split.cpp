// polySplit is a cut of the Multi-Cut tool: a path of points on edges, joined across faces.
#include <limits>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"
#include "formats/maya/modeling/splitter.h"

namespace kiln::formats::maya {
namespace {

struct PathPoint {
    int edge = kAbsent;
    double share = 0;

    bool is_inside_edge() const { return share > 0 && share < 1; }
    bool operator==(const PathPoint&) const = default;
};

std::vector<PathPoint> read_path(const Options& options, const PolyMesh& mesh) {
    const Node& node = options.node();
    options.require(node.any_input("desc") == nullptr && node.any_input("edge") == nullptr,
                    "is animated");
    std::vector<PathPoint> path;
    for_each_item(node, "desc", [&](std::size_t index, Words& words, const Units&) {
        // The sign bit marks an edge. Any other number is a face.
        const double edge = words.number() - std::numeric_limits<int>::min();
        options.require(edge <= std::numeric_limits<int>::max(), "has a point inside a face");
        options.check(index == path.size() && edge >= 0 &&
                      edge < static_cast<double>(mesh.edges.size()));
        path.push_back({static_cast<int>(edge)});
    });
    for_each_item(node, "edge", [&](std::size_t index, Words& words, const Units&) {
        const double share = words.number();
        options.check(index < path.size() && share >= 0 && share <= 1);
        path[index].share = share;
    });
    return path;
}

void split_along_path(const Options& options, PolyMesh& mesh) {
    options.require(options.is_on("maya2015"), "was made before Maya 2015");
    std::vector<PathPoint> path = read_path(options, mesh);
    const bool is_closed = path.size() > 2 && path.front() == path.back();
    if (is_closed) {
        path.pop_back();
    }
    Splitter splitter(options, mesh);
    const std::vector<Edge> edges_before = mesh.edges;
    std::vector<int> vertices;
    for (const PathPoint& point : path) {
        const Edge& before = edges_before[point.edge];
        if (point.is_inside_edge()) {
            options.require(mesh.edges[point.edge].vertices == before.vertices,
                            "cuts an edge twice");
            vertices.push_back(splitter.split_edge(point.edge, point.share));
        } else {
            vertices.push_back(before.vertices[point.share == 0 ? 0 : 1]);
        }
    }
    if (is_closed) {
        vertices.push_back(vertices.front());
    }
    std::vector<int> cuts;
    for (std::size_t at = 1; at < vertices.size(); ++at) {
        cuts.push_back(
            splitter.split_face(vertices[at - 1], vertices[at], Splitter::Cut::kBetweenVertices));
    }
    harden_by_angle(options, cuts, mesh);
}

}  // namespace

Modifier poly_split() {
    return {"polySplit",
            {{"desc", "d", Unit::kData},
             {"edge", "e", Unit::kData},
             {"smoothingAngle", "sma", Unit::kAngle},
             {"maya2015", "m2015"}},
            split_along_path};
}

}  // namespace kiln::formats::maya
