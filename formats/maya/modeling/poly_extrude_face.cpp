// polyExtrudeFace moves faces onto copies of their vertices, and adds a wall round their outline.
#include <algorithm>
#include <optional>
#include <set>

#include "formats/maya/modeling/extrusion.h"
#include "formats/maya/modeling/face_offsets.h"
#include "formats/maya/modeling/modifiers.h"
#include "formats/maya/modeling/new_faces.h"
#include "formats/scene/disjoint_sets.h"

namespace kiln::formats::maya {
namespace {

constexpr double kMostNewFaces = 2e6;

/// Returns the faces with those that edges connect next to each other, and else in their order.
std::vector<int> by_patch(const PolyMesh& mesh, std::span<const int> faces) {
    DisjointSets<int> patches(faces.size());
    std::map<int, int> first_users;
    for (int place = 0; place < std::ssize(faces); ++place) {
        for (const Corner& corner : mesh.faces[faces[place]].corners) {
            const int first = first_users.try_emplace(corner.edge, place).first->second;
            patches.join_to_lowest(first, place);
        }
    }
    std::map<int, int> patch_of;
    for (int place = 0; place < std::ssize(faces); ++place) {
        patch_of[faces[place]] = patches.find(place);
    }
    std::vector<int> sorted(faces.begin(), faces.end());
    std::ranges::stable_sort(sorted, {}, [&](int face) { return patch_of[face]; });
    return sorted;
}

/// Extrudes faces that stay together. Their inner vertices and edges are left unused.
class Extrusion {
public:
    Extrusion(PolyMesh& mesh, std::span<const int> faces, int levels)
        : mesh_(mesh), faces_(faces), levels_(levels) {
        for (const int face : faces) {
            for (const Corner& corner : mesh.faces[face].corners) {
                ++edge_uses_[corner.edge];
            }
        }
    }

    /// Adds the edges of the walls to `wall_edges`.
    void run(const std::map<int, glm::dvec3>& offsets, std::vector<int>& wall_edges) {
        const std::size_t first_wall = mesh_.faces.size();
        for (const int number : by_patch(mesh_, faces_)) {
            const Face face = mesh_.faces[number];
            for (int corner = 0; corner < face.size(); ++corner) {
                copier_.copy_edge(face.at(corner).edge);
                if (edge_uses_[face.at(corner).edge] == 1) {
                    add_wall(face, corner, wall_edges);
                }
            }
        }
        map_walls(first_wall);
        for (const int face : faces_) {
            for (Corner& corner : mesh_.faces[face].corners) {
                corner.vertex = copier_.copy_vertex(corner.vertex, levels_).vertex;
                corner.edge = copier_.copy_edge(corner.edge, levels_);
            }
        }
        for (const auto& [vertex, offset] : offsets) {
            for (int level = 1; level <= levels_; ++level) {
                const double share = static_cast<double>(level) / levels_;
                mesh_.vertices[copier_.copy_vertex(vertex, level).vertex] += offset * share;
            }
        }
    }

    /// Gives a corner the copy of its UV that a wall has at a level, if there is one.
    void lift_uv(Corner& corner, int level) const {
        const auto first = uv_copies_.find(corner.uvs[0]);
        if (first != uv_copies_.end() && level > 0) {
            corner.uvs[0] = first->second + level - 1;
        }
    }

private:
    void add_wall(const Face& face, int corner, std::vector<int>& wall_edges) {
        const int edge = face.at(corner).edge;
        const int from = face.at(corner).vertex;
        const int to = face.at(corner + 1).vertex;
        for (int top = 1; top <= levels_; ++top) {
            mesh_.faces.push_back(
                {{{copier_.copy_vertex(from, top - 1).vertex, copier_.copy_edge(edge, top - 1)},
                  {copier_.copy_vertex(to, top - 1).vertex, copier_.copy_vertex(to, top).edge},
                  {copier_.copy_vertex(to, top).vertex, copier_.copy_edge(edge, top)},
                  {copier_.copy_vertex(from, top).vertex, copier_.copy_vertex(from, top).edge}},
                 face.groups});
            for (const Corner& added : mesh_.faces.back().corners) {
                wall_edges.push_back(added.edge);
            }
        }
    }

    /// Maya makes the walls patch by patch, but their UVs in the order of the list. So a wall may
    /// get the UVs of another.
    void map_walls(std::size_t wall) {
        for (const int number : faces_) {
            const Face& face = mesh_.faces[number];
            for (int corner = 0; corner < face.size(); ++corner) {
                if (edge_uses_[face.at(corner).edge] == 1) {
                    map_wall(face.at(corner).uvs[0], face.at(corner + 1).uvs[0], wall);
                    wall += levels_;
                }
            }
        }
    }

    void map_wall(int from, int to, std::size_t first_face) {
        for (const int uv : {from, to}) {
            if (uv != kAbsent && !uv_copies_.contains(uv)) {
                std::vector<glm::dvec2>& uvs = mesh_.uv_sets[0].values;
                uv_copies_[uv] = static_cast<int>(uvs.size());
                uvs.insert(uvs.end(), levels_, glm::dvec2(uvs[uv]));
            }
        }
        for (int level = 0; level < levels_; ++level) {
            for (int at = 0; at < 4; ++at) {
                Corner& corner = mesh_.faces[first_face + level].at(at);
                corner.uvs[0] = at == 1 || at == 2 ? to : from;
                lift_uv(corner, at < 2 ? level : level + 1);
            }
        }
    }

    PolyMesh& mesh_;
    std::span<const int> faces_;
    int levels_;
    EdgeCopier copier_{mesh_, levels_};
    std::map<int, int> edge_uses_;
    std::map<int, int> uv_copies_;  ///< The first of one for each level.
};

/// Returns how many rows of faces the walls have.
int count_levels(const Options& options, std::size_t corners) {
    const double divisions = options.number("divisions");
    if (divisions != 1) {
        options.require(divisions > 1 && divisions * static_cast<double>(corners) <= kMostNewFaces,
                        "has no divisions, or too many");
        options.require_defaults(
            {"keepFacesTogether", "localScale", "thickness", "offset", "translate"});
    }
    return static_cast<int>(divisions);
}

/// Returns whether a way over edges leads to each marked face from one that is not marked.
bool reaches_all(const PolyMesh& mesh, std::vector<bool> unreached) {
    const std::vector<std::vector<FaceCorner>> sides = corners_by_edge(mesh);
    std::vector<int> pending;
    for (int face = 0; face < std::ssize(mesh.faces); ++face) {
        if (!unreached[face]) {
            pending.push_back(face);
        }
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
        for (const Corner& corner : mesh.faces[pending[next]].corners) {
            for (const FaceCorner& side : sides[corner.edge]) {
                if (unreached[side.face]) {
                    unreached[side.face] = false;
                    pending.push_back(side.face);
                }
            }
        }
    }
    return pending.size() == mesh.faces.size();
}

/// Throws `NeedsMaya` unless the whole mesh is one open shell that grows along its normals.
void require_thickened_sheet(const Options& options, const PolyMesh& mesh, std::size_t listed) {
    std::vector<bool> all_but_first(mesh.faces.size(), true);
    all_but_first[0] = false;
    const bool is_open =
        std::ranges::any_of(corners_by_edge(mesh), [](const auto& it) { return it.size() == 1; });
    options.require(listed == mesh.faces.size() && reaches_all(mesh, all_but_first) && is_open,
                    "extrudes a closed shell, or one of several");
    options.require_defaults({"keepFacesTogether", "reverseAllFaces", "translate", "divisions"});
    options.require(options.vector("localTranslate").z > -1e-9 && options.number("thickness") >= 0,
                    "extrudes a whole shell inwards");
}

/// Adds a copy of each face, turned over and with UVs of its own.
void add_back(PolyMesh& mesh) {
    std::map<int, int> uvs{{kAbsent, kAbsent}};
    for (Face face : std::vector(mesh.faces)) {
        for (Corner& corner : face.corners) {
            if (const int uv = corner.uvs[0]; !uvs.contains(uv)) {
                uvs[uv] = append(mesh.uv_sets[0].values, mesh.uv_sets[0].values[uv]);
            }
            corner.uvs[0] = uvs[corner.uvs[0]];
        }
        reverse_face(face);
        mesh.faces.push_back(std::move(face));
    }
}

void extrude_faces(const Options& options, PolyMesh& mesh) {
    require_plain_mesh(options, mesh);
    const std::vector<int> faces = options.listed(mesh, &Components::faces);
    options.check(!faces.empty() && std::set(faces.begin(), faces.end()).size() == faces.size());
    options.require(options.is_on("worldSpace"), "works in the object's space");
    require_level_ramp(options, "taperCurve", 1);
    std::vector<int> vertices;
    for (const int face : faces) {
        for (const Corner& corner : mesh.faces[face].corners) {
            vertices.push_back(corner.vertex);
        }
    }
    check_bounding_box(options, mesh, vertices);
    const int levels = count_levels(options, vertices.size());
    if (!reaches_all(mesh, mark(faces, mesh.faces.size()))) {
        require_thickened_sheet(options, mesh, faces.size());
        add_back(mesh);
    }

    const std::size_t step = options.is_on("keepFacesTogether") ? faces.size() : 1;
    std::vector<int> wall_edges;
    std::optional<Extrusion> last;
    for (std::size_t first = 0; first < faces.size(); first += step) {
        const std::span together = std::span(faces).subspan(first, step);
        last.emplace(mesh, together, levels).run(face_offsets(options, mesh, together), wall_edges);
    }
    // Where faces go their own ways, Maya moves them all onto the new UVs of the last one alone.
    for (const int face : faces) {
        std::ranges::for_each(mesh.faces[face].corners,
                              [&](Corner& it) { last->lift_uv(it, levels); });
    }
    harden_by_angle(options, wall_edges, mesh);
    remove_unused(mesh);
}

}  // namespace

Modifier poly_extrude_face() {
    return {"polyExtrudeFace",
            extrusion_entries({{"localScale?", "ls?", Unit::kPlain, kOne},
                               {"divisions", "d", Unit::kPlain, kOne},
                               {"thickness", "tk", Unit::kLength},
                               {"offset", "off", Unit::kLength},
                               {"reverseAllFaces", "raf", Unit::kPlain, kOne},
                               {"maya2018", "m18"}}),
            extrude_faces};
}

}  // namespace kiln::formats::maya
