// polyMergeVert merges the listed vertices that lie close together.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>
#include <set>

#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"
#include "formats/scene/disjoint_sets.h"

namespace kiln::formats::maya {
namespace {

constexpr std::size_t kMostComparisons = 100'000'000;

/// Joins numbers into groups, for each of which its lowest stands.
class Groups {
public:
    explicit Groups(std::size_t count) : sets_(count) {}

    int lowest(int number) { return sets_.find(number); }

    void join(int first, int second) { sets_.join_to_lowest(first, second); }

    /// Gives each group's lowest number the mean of the group's values.
    template <class Value>
    void average(std::vector<Value>& values) {
        std::vector<double> sizes(values.size(), 1);
        for (int number = 0; number < std::ssize(values); ++number) {
            if (const int low = lowest(number); low != number) {
                values[low] += (values[number] - values[low]) / ++sizes[low];
            }
        }
    }

private:
    DisjointSets<int> sets_;
};

/// Calls `visit` with each two of the vertices that are at most `distance` apart.
template <class Visit>
void for_each_near_pair(const Options& options, const PolyMesh& mesh, std::vector<int> vertices,
                        double distance, const Visit& visit) {
    // Few models have many vertices in a plane across this direction.
    const glm::dvec3 sweep(0.48, 0.6, 0.64);
    const auto place = [&](int vertex) { return glm::dot(mesh.vertices[vertex], sweep); };
    options.check(std::ranges::all_of(vertices, [&](int it) { return std::isfinite(place(it)); }));
    std::ranges::sort(vertices, {}, place);
    std::size_t comparisons = 0;
    for (auto one = vertices.begin(); one != vertices.end(); ++one) {
        for (auto other = one + 1;
             other != vertices.end() && place(*other) - place(*one) <= distance; ++other) {
            options.require(++comparisons <= kMostComparisons, "merges too many vertices");
            if (glm::distance(mesh.vertices[*one], mesh.vertices[*other]) <= distance) {
                visit(*one, *other);
            }
        }
    }
}

Groups group_vertices(const Options& options, const PolyMesh& mesh) {
    const Components listed = options.components(mesh);
    options.require(listed.edges.empty() && listed.faces.empty() && listed.uvs.empty(),
                    "lists other parts than vertices");
    Groups groups(mesh.vertices.size());
    if (listed.vertices.size() == 2 && options.is_on("alwaysMergeTwoVertices")) {
        groups.join(listed.vertices[0], listed.vertices[1]);
        return groups;
    }
    // Maya's vertices are floats, so it takes for one point what differs a little here.
    const double distance = options.number("distance") + 1e-6;
    for_each_near_pair(options, mesh, listed.vertices, distance,
                       [&](int one, int other) { groups.join(one, other); });
    for (const int vertex : listed.vertices) {
        options.require(
            glm::distance(mesh.vertices[vertex], mesh.vertices[groups.lowest(vertex)]) <= distance,
            "merges a chain of vertices");
    }
    return groups;
}

/// Throws `NeedsMaya` unless each vertex lies on a border, or shrinking edges lead from it to the
/// one into which it merges.
void require_collapse_or_seam(const Options& options, Groups& vertices, const PolyMesh& mesh) {
    const std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    Groups connected(mesh.vertices.size());
    std::vector<bool> is_on_border(mesh.vertices.size());
    for (std::size_t edge = 0; edge < mesh.edges.size(); ++edge) {
        const auto [start, end] = mesh.edges[edge].vertices;
        if (vertices.lowest(start) == vertices.lowest(end)) {
            connected.join(start, end);
        }
        if (sides[edge].size() == 1) {
            is_on_border[start] = true;
            is_on_border[end] = true;
        }
    }
    for (int vertex = 0; vertex < std::ssize(mesh.vertices); ++vertex) {
        const int target = vertices.lowest(vertex);
        options.require(
            connected.lowest(vertex) == target || (is_on_border[vertex] && is_on_border[target]),
            "merges inner vertices that no edge connects");
    }
}

/// Throws `NeedsMaya` if two edges of borders become one and differ in hardness, or have faces that
/// look opposite ways. The first must also have the vertices that stay, or else Maya may keep the
/// second.
void require_plain_seams(const Options& options, Groups& vertices, const PolyMesh& mesh) {
    std::map<std::pair<int, int>, const Edge*> borders;
    for (const std::vector<FaceCorner>& sides : corners_by_edge(mesh)) {
        if (sides.size() != 1) {
            continue;
        }
        const Corner& corner = mesh.faces[sides[0].face].at(sides[0].corner);
        const Edge& edge = mesh.edges[corner.edge];
        const int from = vertices.lowest(corner.vertex);
        const int to = vertices.lowest(edge.other(corner.vertex));
        if (from == to) {
            continue;
        }
        options.require(borders.emplace(std::pair(from, to), &edge).second,
                        "joins faces that look opposite ways");
        if (const auto found = borders.find({to, from}); found != borders.end()) {
            const Edge& first = *found->second;
            options.require(first.is_hard == edge.is_hard, "joins a hard edge to a soft one");
            options.require(std::ranges::is_permutation(first.vertices, std::array{from, to}),
                            "sews edges whose numbers run against those of their vertices");
        }
    }
}

/// UVs merge only along an edge that shrinks to a point.
void merge_uvs(Groups& vertices, PolyMesh& mesh) {
    if (mesh.uv_sets.empty()) {
        return;
    }
    Groups uvs(mesh.uv_sets[0].values.size());
    for (const Face& face : mesh.faces) {
        for (int corner = 0; corner < face.size(); ++corner) {
            const Corner& from = face.at(corner);
            const Corner& to = face.at(corner + 1);
            if (vertices.lowest(from.vertex) == vertices.lowest(to.vertex) &&
                from.uvs[0] != kAbsent && to.uvs[0] != kAbsent) {
                uvs.join(from.uvs[0], to.uvs[0]);
            }
        }
    }
    uvs.average(mesh.uv_sets[0].values);
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) {
            corner.uvs[0] = corner.uvs[0] != kAbsent ? uvs.lowest(corner.uvs[0]) : kAbsent;
        }
    }
}

/// Of the edges between two vertices, the first stays. Returns, for each edge, the one that stays.
std::vector<int> merge_edges(Groups& vertices, PolyMesh& mesh) {
    std::map<std::pair<int, int>, int> firsts;
    std::vector<int> kept;
    for (Edge& edge : mesh.edges) {
        edge.vertices = {vertices.lowest(edge.vertices[0]), vertices.lowest(edge.vertices[1])};
        const auto ends = std::minmax({edge.vertices[0], edge.vertices[1]});
        kept.push_back(firsts.try_emplace(ends, static_cast<int>(kept.size())).first->second);
    }
    return kept;
}

void merge_vertices(const Options& options, PolyMesh& mesh) {
    require_plain_mesh(options, mesh);
    Groups vertices = group_vertices(options, mesh);
    require_collapse_or_seam(options, vertices, mesh);
    require_plain_seams(options, vertices, mesh);
    vertices.average(mesh.vertices);
    merge_uvs(vertices, mesh);
    const std::vector<int> edges = merge_edges(vertices, mesh);
    for (Face& face : mesh.faces) {
        std::set<int> distinct;
        for (Corner& corner : face.corners) {
            corner.vertex = vertices.lowest(corner.vertex);
            corner.edge = edges[corner.edge];
            distinct.insert(corner.vertex);
        }
        std::erase_if(face.corners, [&](const Corner& it) {
            return mesh.edges[it.edge].other(it.vertex) == it.vertex;
        });
        options.require(face.corners.size() <= distinct.size(), "pinches a face");
    }
    std::erase_if(mesh.faces, [](const Face& it) { return it.size() < 3; });
    remove_unused(mesh);
    require_plain_mesh(options, mesh);
}

}  // namespace

Modifier poly_merge_vert() {
    return {"polyMergeVert",
            {{"distance", "d", Unit::kLength, glm::dvec3(0.01)}, {"alwaysMergeTwoVertices", "am"}},
            merge_vertices};
}

}  // namespace kiln::formats::maya
