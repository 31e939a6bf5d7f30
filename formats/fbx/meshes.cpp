#include "formats/fbx/meshes.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "formats/bytes/format_error.h"
#include "formats/fbx/arrays.h"
#include "formats/fbx/deformers.h"
#include "formats/fbx/layer_elements.h"
#include "formats/fbx/materials.h"
#include "formats/fbx/transforms.h"
#include "formats/scene/normals.h"

namespace kiln::formats::fbx {
namespace {

/// Reads one geometry as one node shows it.
class MeshReader {
public:
    MeshReader(const Object& geometry, const glm::dmat4& to_node)
        : record_(*geometry.record), to_node_(to_node) {}

    SceneMesh read(const std::vector<std::uint32_t>& materials) {
        const std::vector<double> numbers = read_reals(record_.child("Vertices"));
        mesh_.points.reserve(numbers.size() / 3);
        for (std::size_t at = 0; at + 3 <= numbers.size(); at += 3) {
            mesh_.points.push_back(to_vec3(to_node_ * glm::dvec4(glm::make_vec3(&numbers[at]), 1)));
        }
        faces_ = read_faces(record_, mesh_.points.size());
        mesh_.face_sizes = faces_.sizes;
        mesh_.corners = faces_.points;
        read_materials(materials);
        read_sets();
        read_normals();
        read_tangents();
        if (mirrors()) {
            reverse_winding(mesh_);
        }
        return std::move(mesh_);
    }

    bool has_loose_edges() const { return faces_.has_loose_edges; }

    /// Returns whether a UV or color set was past the limit, or had a mapping that is not read.
    bool has_lost_sets() const { return has_lost_sets_; }

private:
    bool mirrors() const { return glm::determinant(to_node_) < 0; }

    LayerElement first_layer(std::string_view layer, std::string_view values,
                             std::string_view indices, std::size_t width) const {
        const std::vector<const Record*> layers = find_layers(record_, layer);
        return {layers.empty() ? record_.child("") : *layers.front(), faces_, values, indices,
                width};
    }

    template <class Convert>
    auto by_corner(const Convert& convert) const {
        std::vector<decltype(convert(0))> values(mesh_.corners.size());
        for (std::size_t corner = 0; corner < values.size(); ++corner) {
            values[corner] = convert(corner);
        }
        return values;
    }

    /// The layer's numbers index the node's materials.
    void read_materials(const std::vector<std::uint32_t>& materials) {
        const LayerElement layer = first_layer("LayerElementMaterial", "Materials", "", 1);
        std::size_t corner = 0;
        for (const std::uint32_t size : faces_.sizes) {
            const double number = layer.is_usable() ? layer.at(corner).x : 0;
            const bool is_there = number >= 0 && number < static_cast<double>(materials.size());
            mesh_.materials.push_back(is_there ? materials[static_cast<std::size_t>(number)]
                                               : kNoIndex);
            corner += size;
        }
    }

    void read_sets() {
        for (const Record* record : find_layers(record_, "LayerElementUV")) {
            if (const LayerElement uvs(*record, faces_, "UV", "UVIndex", 2);
                uvs.is_usable() && mesh_.uv_sets.size() < kMostSets) {
                mesh_.uv_sets.push_back(
                    uvs.by_corner([](const glm::vec4& uv) { return Vec2{uv.x, 1 - uv.y}; }));
            } else {
                has_lost_sets_ = has_lost_sets_ || uvs.has_values();
            }
        }
        for (const Record* record : find_layers(record_, "LayerElementColor")) {
            if (const LayerElement colors(*record, faces_, "Colors", "ColorIndex", 4);
                colors.is_usable() && mesh_.color_sets.size() < kMostSets) {
                mesh_.color_sets.push_back(colors.by_corner([](const glm::vec4& color) {
                    return Color{color.r, color.g, color.b, color.a};
                }));
            } else {
                has_lost_sets_ = has_lost_sets_ || colors.has_values();
            }
        }
    }

    void read_normals() {
        const LayerElement normals =
            first_layer("LayerElementNormal", "Normals", "NormalsIndex", 3);
        if (!normals.is_usable()) {
            const float sign = mirrors() ? -1.0F : 1.0F;
            const std::vector<Vec3> computed = compute_normals(mesh_, find_soft_edges());
            mesh_.normals = by_corner([&](std::size_t corner) { return computed[corner] * sign; });
            return;
        }
        // The cofactor matrix transforms normals correctly, even where a scale is zero.
        const glm::dmat3 axes(to_node_);
        const glm::dmat3 turn =
            glm::dmat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                       glm::cross(axes[0], axes[1])) *
            (mirrors() ? -1.0 : 1.0);
        mesh_.normals = normals.by_corner(
            [&](const glm::dvec4& it) { return to_direction(turn * glm::dvec3(it)); });
    }

    /// Maya marks each edge, and 3ds Max gives each face a bit for each of its smoothing groups.
    EdgeTest find_soft_edges() const {
        const Record& layer = record_.child("LayerElementSmoothing");
        const std::string_view mapping = layer.child("MappingInformationType").value().bytes;
        std::vector<std::int64_t> marks = read_integers(layer.child("Smoothing"));
        if (mapping == "ByPolygon" && !faces_.places.empty() &&
            faces_.places.back() < marks.size()) {
            return [this, marks](EdgeSide a, EdgeSide b) {
                return (marks[faces_.places[a.face]] & marks[faces_.places[b.face]]) != 0;
            };
        }
        const std::vector<std::int64_t> edges = read_integers(record_.child("Edges"));
        if (mapping != "ByEdge" || edges.size() != marks.size() || faces_.corner_places.empty()) {
            return {};
        }
        std::vector<bool> is_hard(faces_.corner_places.back() + 1);
        for (std::size_t edge = 0; edge < edges.size(); ++edge) {
            if (marks[edge] == 0 && static_cast<std::size_t>(edges[edge]) < is_hard.size()) {
                is_hard[edges[edge]] = true;
            }
        }
        return [this, is_hard](EdgeSide a, EdgeSide b) {
            return !is_hard[faces_.corner_places[a.corner]] &&
                   !is_hard[faces_.corner_places[b.corner]];
        };
    }

    void read_tangents() {
        const LayerElement tangents =
            first_layer("LayerElementTangent", "Tangents", "TangentsIndex", 3);
        const LayerElement binormals =
            first_layer("LayerElementBinormal", "Binormals", "BinormalsIndex", 3);
        if (!tangents.is_usable() || !binormals.is_usable()) {
            return;
        }
        const glm::dmat3 axes(to_node_);
        mesh_.tangents = by_corner([&](std::size_t corner) {
            const Vec3 tangent = to_direction(axes * glm::dvec3(tangents.at(corner)));
            const Vec3 binormal = to_direction(axes * glm::dvec3(binormals.at(corner)));
            return signed_tangent(mesh_.normals[corner], tangent, binormal);
        });
    }

    const Record& record_;
    glm::dmat4 to_node_;
    Faces faces_;
    SceneMesh mesh_;
    bool has_lost_sets_ = false;
};

class InstanceReader {
public:
    explicit InstanceReader(Reading& reading)
        : reading_(reading), scene_(reading.scene), deformers_(reading), materials_(reading) {}

    void read() {
        for (std::uint32_t node = 0; node < reading_.models.size(); ++node) {
            if (const Object* geometry = reading_.models[node]->first_source("Geometry", "Mesh")) {
                add_instance(*geometry, node);
            }
        }
        deformers_.add_recorded_bind_places();
    }

private:
    using Key = std::tuple<const Object*, std::array<float, 16>, std::vector<std::uint32_t>>;

    void add_instance(const Object& geometry, std::uint32_t node) {
        const Object& model = *reading_.models[node];
        const glm::dmat4 to_node = reading_.space.to_kiln() * geometric_transform(model);
        if (!std::ranges::all_of(to_mat4(to_node).values,
                                 [](float it) { return std::isfinite(it); })) {
            throw_damaged("a geometric transform is not a number");
        }
        const std::vector<std::uint32_t> materials = materials_.of(model, geometry);
        const auto [known, is_new] =
            instances_.try_emplace({&geometry, to_mat4(to_node).values, materials});
        if (is_new) {
            known->second = add_mesh(geometry, node, to_node, materials);
        }
        if (Instance instance = known->second; instance.mesh != kNoIndex) {
            instance.node = node;
            scene_.instances.push_back(instance);
        }
    }

    Instance add_mesh(const Object& geometry, std::uint32_t node, const glm::dmat4& to_node,
                      const std::vector<std::uint32_t>& materials) {
        MeshReader reader(geometry, to_node);
        SceneMesh mesh = reader.read(materials);
        check_corner_count(corner_count_ += mesh.corners.size() + mesh.points.size());
        if (reader.has_loose_edges()) {
            scene_.omissions.push_back(fmt::format("the lines and points of \"{}\" are left out",
                                                   scene_.nodes[node].name));
        }
        if (mesh.corners.empty()) {
            return {.mesh = kNoIndex};
        }
        if (reader.has_lost_sets()) {
            reading_.omit_kind("a UV or color set past the eighth, or with an unusual mapping,",
                               scene_.nodes[node].name,
                               "delete the sets that the game does not use");
        }
        Instance instance{.node = node, .mesh = static_cast<std::uint32_t>(scene_.meshes.size())};
        deformers_.read(geometry, glm::dmat3(to_node), instance, mesh);
        scene_.meshes.push_back(std::move(mesh));
        return instance;
    }

    Reading& reading_;
    Scene& scene_;
    Deformers deformers_;
    Materials materials_;
    std::map<Key, Instance> instances_;
    std::size_t corner_count_ = 0;
};

}  // namespace

void read_meshes(Reading& reading) { InstanceReader(reading).read(); }

}  // namespace kiln::formats::fbx
