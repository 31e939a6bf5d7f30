#pragma once

#include <functional>
#include <span>
#include <vector>

#include "formats/maya/geometry/geometry.h"
#include "formats/maya/modeling/modifier.h"

namespace kiln::formats::maya {

/// The numbers of a vertex and of a UV.
struct MappedVertex {
    int vertex = 0;
    int uv = 0;
};

/// A primitive while it is made, standing along Y. Its parts are numbered in the order in which
/// they are added.
class Primitive : public Options {
public:
    using Options::Options;

    /// Returns a number of subdivisions, which is at least `least`. Throws `FormatError` once the
    /// counts multiply to over 4 million.
    int count(std::string_view name, double least);

    /// Each of these adds a part, and returns its number.
    int add_vertex(glm::dvec3 position) { return append(mesh_.vertices, position); }
    int add_uv(glm::dvec2 uv) { return append(uvs_, uv); }
    int add_edge(int from, int to, bool is_hard) {
        return append(mesh_.edges, Edge{{from, to}, is_hard});
    }

    /// Returns the vertices so far, which may still be moved.
    std::span<glm::dvec3> vertices() { return mesh_.vertices; }

    /// Adds a face. Its edges may be added before or after it.
    void add_face(const std::vector<MappedVertex>& corners);

    /// Adds the quads between `columns` by `rows` cells, row by row.
    void add_grid(int columns, int rows, const std::function<MappedVertex(int, int)>& at);

    /// Returns the geometry, turned to the node's axis. `known_uvs` are the values of createUVs for
    /// which the UVs are right.
    Geometry finish(double height, std::initializer_list<double> known_uvs);

private:
    double face_estimate_ = 1;
    PolyMesh mesh_;
    std::vector<glm::dvec2> uvs_;
};

}  // namespace kiln::formats::maya
