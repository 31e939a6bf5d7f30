// What the nodes that extrude faces and edges have in common.
#pragma once

#include <map>
#include <numbers>

#include "formats/maya/modeling/modifier.h"

namespace kiln::formats::maya {

/// Returns the attributes of both nodes, followed by a node's own.
inline Entries extrusion_entries(const Entries& own) {
    Entries entries{{"keepFacesTogether", "kft", Unit::kPlain, kOne},
                    {"translate?", "t?", Unit::kLength},
                    {"localTranslate?", "lt?", Unit::kLength},
                    {"smoothingAngle", "sma", Unit::kAngle, glm::dvec3(std::numbers::pi / 6)},
                    {"compBoundingBoxMin?", "cn?", Unit::kLength, {}, kAxes, "cbn"},
                    {"compBoundingBoxMax?", "cx?", Unit::kLength, {}, kAxes, "cbx"},
                    {"pivot?", "pv?", Unit::kLength, {}, kAxes, "pvt"},
                    {"randomSeed", "rs"},
                    {"taperCurve", "c", Unit::kData}};
    entries.insert(entries.end(), own.begin(), own.end());
    return entries;
}

/// Copies edges, and joins the copies' vertices to the old ones. An edge or a vertex is copied only
/// once for each division of the extrusion. Level 0 is the original, and the last level is the top.
class EdgeCopier {
public:
    /// A vertex's copy, and the edge that leads to it from the level below.
    struct VertexCopy {
        int vertex = kAbsent;
        int edge = kAbsent;
    };

    /// The mesh must outlive this object.
    explicit EdgeCopier(PolyMesh& mesh, int levels = 1) : mesh_(mesh), levels_(levels) {}

    /// Returns the copy of an edge.
    int copy_edge(int edge, int level = 1) {
        const auto [first, is_new] = edges_.try_emplace(edge);
        if (is_new) {
            const auto [ends, is_hard] = mesh_.edges[edge];
            const std::array copies{copy_vertex(ends[0]), copy_vertex(ends[1])};
            first->second = static_cast<int>(mesh_.edges.size());
            for (int above = 0; above < levels_; ++above) {
                mesh_.edges.push_back(
                    {{copies[0].vertex + above, copies[1].vertex + above}, is_hard});
            }
        }
        return level == 0 ? edge : first->second + level - 1;
    }

    /// Returns the copy of a vertex.
    VertexCopy copy_vertex(int vertex, int level = 1) {
        const auto [first, is_new] =
            vertices_.try_emplace(vertex, VertexCopy{static_cast<int>(mesh_.vertices.size()),
                                                     static_cast<int>(mesh_.edges.size())});
        for (int below = vertex, added = 0; is_new && added < levels_; ++added) {
            const int twin = append(mesh_.vertices, mesh_.vertices[vertex]);
            mesh_.edges.push_back({{below, twin}, true});
            below = twin;
        }
        return level == 0
                   ? VertexCopy{vertex}
                   : VertexCopy{first->second.vertex + level - 1, first->second.edge + level - 1};
    }

private:
    PolyMesh& mesh_;
    int levels_;
    std::map<int, int> edges_;
    std::map<int, VertexCopy> vertices_;
};

}  // namespace kiln::formats::maya
