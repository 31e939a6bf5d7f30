#include "formats/gltf/surface.h"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <algorithm>

#include "formats/scene/normals.h"

namespace kiln::formats::gltf {
namespace {

std::string set_name(std::string_view prefix, std::size_t set) {
    return fmt::format("{}_{}", prefix, set);
}

/// Primitives may share one long list of vertices, so only those in use become points.
class SurfaceWriter {
public:
    SurfaceWriter(const Primitive& primitive, SceneMesh& mesh)
        : primitive_(primitive),
          mesh_(mesh),
          first_point_(static_cast<std::uint32_t>(mesh.points.size())),
          first_corner_(mesh.corners.size()) {}

    void add_faces(std::uint32_t material) {
        const Accessor& positions = *primitive_.find("POSITION", 3, 3);
        tsl::robin_map<std::uint32_t, std::uint32_t> points;
        points.reserve(std::min(primitive_.vertex_count, primitive_.triangles.size()));
        for (const std::uint32_t vertex : primitive_.triangles) {
            const auto [point, is_new] =
                points.try_emplace(vertex, static_cast<std::uint32_t>(mesh_.points.size()));
            if (is_new) {
                mesh_.points.push_back(xyz(positions.vector(vertex)));
                vertices_.push_back(vertex);
            }
            mesh_.corners.push_back(point->second);
        }
        mesh_.face_sizes.resize(mesh_.corners.size() / 3, 3);
        mesh_.materials.resize(mesh_.face_sizes.size(), material);
    }

    void add_corners(const VertexShape& shape) {
        if (shape.has_normals) {
            spread(*primitive_.find("NORMAL", 3, 3), mesh_.normals,
                   [](const Vec4& it) { return normalized(xyz(it)); });
        } else {
            add_flat_normals();
        }
        if (shape.has_tangents) {
            spread(*primitive_.find("TANGENT", 4, 4), mesh_.tangents, [](const Vec4& it) {
                const Vec3 unit = normalized(xyz(it));
                return Vec4{unit.x, unit.y, unit.z, it[3] < 0 ? -1.0F : 1.0F};
            });
        }
        mesh_.uv_sets.resize(shape.uv_sets);
        for (std::size_t set = 0; set < shape.uv_sets; ++set) {
            spread(*primitive_.find(set_name("TEXCOORD", set), 2, 4), mesh_.uv_sets[set],
                   [](const Vec4& it) { return Vec2{it[0], it[1]}; });
        }
        mesh_.color_sets.resize(shape.color_sets);
        for (std::size_t set = 0; set < shape.color_sets; ++set) {
            spread(*primitive_.find(set_name("COLOR", set), 3, 4), mesh_.color_sets[set],
                   [](const Vec4& it) { return it; });
        }
    }

    void add_weights(std::size_t set) {
        const Accessor& joints = *primitive_.find(set_name("JOINTS", set), 4, 4);
        const Accessor& weights = *primitive_.find(set_name("WEIGHTS", set), 4, 4);
        for (std::uint32_t point = 0; point < vertices_.size(); ++point) {
            const Vec4 bones = joints.vector(vertices_[point]);
            const Vec4 amounts = weights.vector(vertices_[point]);
            for (std::size_t at = 0; at < amounts.size(); ++at) {
                if (amounts[at] > 0) {
                    mesh_.weights.push_back(
                        {first_point_ + point, to_joint(bones[at]), amounts[at]});
                }
            }
        }
    }

    void add_shifts(const Accessor& target, std::vector<PointShift>& shifts) const {
        target.require(primitive_.vertex_count, 3, 3);
        for (std::uint32_t point = 0; point < vertices_.size(); ++point) {
            if (const Vec3 shift = xyz(target.vector(vertices_[point])); shift != Vec3()) {
                shifts.push_back({first_point_ + point, shift});
            }
        }
    }

private:
    /// Gives each corner its vertex's value. A color without alpha is opaque.
    template <class Value, class Convert>
    void spread(const Accessor& attribute, std::vector<Value>& by_corner, const Convert& convert) {
        std::vector<Value> by_point;
        by_point.reserve(vertices_.size());
        for (const std::uint32_t vertex : vertices_) {
            by_point.push_back(convert(attribute.vector(vertex, {0, 0, 0, 1})));
        }
        for (const std::uint32_t point : std::span(mesh_.corners).subspan(first_corner_)) {
            by_corner.push_back(by_point[point - first_point_]);
        }
    }

    void add_flat_normals() {
        for (std::size_t corner = first_corner_; corner < mesh_.corners.size(); corner += 3) {
            const Vec3 area =
                area_vector(mesh_.points, std::span(mesh_.corners).subspan(corner, 3));
            mesh_.normals.insert(mesh_.normals.end(), 3, normalized(area));
        }
    }

    std::uint32_t to_joint(float number) const {
        if (const bool exists = number >= 0 && number < static_cast<float>(mesh_.joints.size());
            !exists) {
            throw_damaged("a vertex is weighted to a bone that its skin lacks");
        }
        return static_cast<std::uint32_t>(number);
    }

    const Primitive& primitive_;
    SceneMesh& mesh_;
    std::uint32_t first_point_;
    std::size_t first_corner_;
    std::vector<std::uint32_t> vertices_;  ///< The primitive's vertex for each of its points.
};

}  // namespace

bool VertexShape::has(std::string_view attribute) const {
    const auto is_among = [&](std::string_view prefix, std::size_t count) {
        for (std::size_t set = 0; set < count; ++set) {
            if (attribute == set_name(prefix, set)) {
                return true;
            }
        }
        return false;
    };
    // glTF ignores tangents without normals, and weights without a skin.
    return attribute == "POSITION" || attribute == "NORMAL" || attribute == "TANGENT" ||
           is_among("TEXCOORD", uv_sets) || is_among("COLOR", color_sets) ||
           attribute.starts_with("JOINTS_") || attribute.starts_with("WEIGHTS_");
}

VertexShape vertex_shape_of(const Primitive& primitive, bool has_skin) {
    const bool has_normals = primitive.attributes.contains("NORMAL");
    const std::size_t weight_sets =
        std::min(primitive.count_sets("JOINTS"), primitive.count_sets("WEIGHTS"));
    return {.has_normals = has_normals,
            .has_tangents = has_normals && primitive.attributes.contains("TANGENT"),
            .uv_sets = std::min(primitive.count_sets("TEXCOORD"), kMostSets),
            .color_sets = std::min(primitive.count_sets("COLOR"), kMostSets),
            .weight_sets = has_skin ? weight_sets : 0};
}

void append_surface(Reading& reading, const tinygltf::Primitive& from, const Primitive& primitive,
                    std::uint32_t material, SceneMesh& mesh) {
    const VertexShape shape = vertex_shape_of(primitive, !mesh.joints.empty());
    SurfaceWriter writer(primitive, mesh);
    writer.add_faces(material);
    writer.add_corners(shape);
    for (std::size_t set = 0; set < shape.weight_sets; ++set) {
        writer.add_weights(set);
    }
    for (std::size_t at = 0; at < std::min(from.targets.size(), mesh.shapes.size()); ++at) {
        const std::map<std::string, int>& target = from.targets[at];
        SceneShape& blend_shape = mesh.shapes[at];
        if (const auto positions = target.find("POSITION"); positions != target.end()) {
            writer.add_shifts(reading.accessor(positions->second), blend_shape.shifts);
        }
        if (const auto normals = target.find("NORMAL"); normals != target.end()) {
            writer.add_shifts(reading.accessor(normals->second), blend_shape.normal_shifts);
        }
        blend_shape.has_own_normals = shape.has_normals;
    }
}

}  // namespace kiln::formats::gltf
