// The mesh that modeling history edits. A node addresses vertices, edges, faces and UVs by their
// numbers, so each edit must number its result exactly as Maya does.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>
#include <vector>

#include "formats/scene/scene.h"

namespace kiln::formats::maya {

struct Node;

/// Stands for no vertex, edge, face, UV or color.
inline constexpr int kAbsent = -1;

/// For each set, a number among its values.
using SetValues = std::array<int, kMostSets>;
inline constexpr SetValues kNoValues{-1, -1, -1, -1, -1, -1, -1, -1};

struct Edge {
    std::array<int, 2> vertices{};
    bool is_hard = false;

    /// Returns the end that is not `vertex`.
    int other(int vertex) const { return vertices[vertices[0] == vertex ? 1 : 0]; }
};

struct Corner {
    int vertex = 0;
    int edge = kAbsent;  ///< The one that leads to the face's next corner.
    SetValues uvs = kNoValues;
    SetValues colors = kNoValues;
    glm::vec3 normal{0};  ///< Zero unless it is locked.
};

struct Face {
    std::vector<Corner> corners;

    /// The groupId nodes that list the face, and so give its material. A face that is made from
    /// another takes them over.
    std::vector<const Node*> groups;

    int size() const { return static_cast<int>(corners.size()); }

    /// Returns a corner, counting round the face. The index may be from `-size()` up.
    Corner& at(int index) { return corners[(index + size()) % size()]; }
    const Corner& at(int index) const { return corners[(index + size()) % size()]; }
};

struct UvSet {
    int index = 0;  ///< In the mesh node's array of sets.
    std::string name = "map1";
    std::vector<glm::dvec2> values;  ///< V runs up.
};

struct ColorSet {
    std::string name;
    std::vector<glm::vec4> values;
};

struct PolyMesh {
    std::vector<glm::dvec3> vertices;  ///< In centimeters.
    std::vector<Edge> edges;
    std::vector<Face> faces;
    std::vector<UvSet> uv_sets;
    std::vector<ColorSet> color_sets;
};

/// A face, and one of its corners.
struct FaceCorner {
    int face = 0;
    int corner = 0;
};

/// Appends an item, and returns its number.
template <class Item>
int append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

/// Returns, for each edge, the corners that it leads away from, in the order of the faces.
std::vector<std::vector<FaceCorner>> corners_by_edge(const PolyMesh& mesh);

/// Returns the corners at each vertex, in the order of the faces.
std::vector<std::vector<FaceCorner>> corners_by_vertex(const PolyMesh& mesh);

/// Returns a face's unit normal by Newell's method, or zero if the face has no area.
glm::dvec3 face_normal(const PolyMesh& mesh, const Face& face);

/// Turns a face over.
void reverse_face(Face& face);

/// Transforms the vertices and the locked normals.
void transform_mesh(const glm::dmat4& matrix, PolyMesh& mesh);

/// Gives each corner without an edge the one between its vertex and the next. Where there is no
/// such edge, a soft one is appended.
void link_edges(PolyMesh& mesh);

/// Removes the UVs that no face uses. The others keep their order.
void remove_unused_uvs(PolyMesh& mesh);

/// Removes the edges, vertices and UVs that no face uses. The others keep their order.
void remove_unused(PolyMesh& mesh);

}  // namespace kiln::formats::maya
