#include <fmt/format.h>

#include <algorithm>

#include "formats/maya/evaluation/transform_attributes.h"
#include "formats/maya/geometry/history.h"
#include "formats/maya/modeling/scene_mesh.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/shading/materials.h"

namespace kiln::formats::maya {
namespace {

/// Completes the scene's mesh, in Kiln's space.
void finish(Geometry& geometry, const Space& space) {
    SceneMesh& mesh = geometry.mesh;
    fill_scene_mesh(geometry.poly, mesh);
    const Mat4 to_kiln = to_mat4(space.to_kiln());
    const Mat4 turn = to_mat4(space.to_kiln() / double{space.length(1)});
    for (Vec3& point : mesh.points) {
        point = transform_point(to_kiln, point);
    }
    for (Vec3& normal : mesh.normals) {
        normal = transform_direction(turn, normal);
    }
    for (SceneShape& shape : mesh.shapes) {
        for (PointShift& it : shape.shifts) {
            it.shift = transform_direction(to_kiln, it.shift);
        }
    }
}

class MeshReader {
public:
    explicit MeshReader(Reading& reading)
        : reading_(reading),
          scene_(reading.scene),
          history_(reading.evaluator),
          materials_(reading) {}

    /// Adds one mesh, with all its instances.
    void add(std::span<const PlacedShape> places) {
        Geometry geometry = read_geometry(places.front());
        if (geometry.poly.faces.empty()) {
            return;
        }
        std::ranges::copy(geometry.omissions, std::back_inserter(scene_.omissions));
        finish(geometry, reading_.space);
        read_display(*places.front().shape.node, geometry.mesh);
        add_channels(places.front().node, geometry);
        Instance instance = bind(geometry, places.front().node);

        std::map<Materials::Assignment, std::vector<std::uint32_t>> by_assignment;
        for (const PlacedShape& place : places) {
            by_assignment[materials_.assignment_of(place.shape, geometry)].push_back(place.node);
        }
        std::size_t copies_left = by_assignment.size();
        for (const auto& [assignment, nodes] : by_assignment) {
            instance.mesh =
                add_mesh(--copies_left > 0 ? geometry.mesh : std::move(geometry.mesh), assignment);
            for (const std::uint32_t node : nodes) {
                instance.node = node;
                scene_.instances.push_back(instance);
            }
        }
    }

private:
    Geometry read_geometry(const PlacedShape& place) {
        const auto placed = [&](const FormatError& error) {
            return fmt::format("in the mesh \"{}\", {}", node_paths(scene_)[place.node],
                               error.what());
        };
        try {
            return history_.of_mesh(*place.shape.node);
        } catch (const NeedsMaya& error) {
            throw NeedsMaya(placed(error), error.node_type);
        } catch (const FormatError& error) {
            throw FormatError(placed(error));
        }
    }

    void read_display(const Node& node, SceneMesh& mesh) {
        Evaluator& evaluator = reading_.evaluator;
        // Maya sets these two when it freezes a mirrored mesh, whose faces then point inwards.
        if (evaluator.stored_number(node, "opposite") != 0 &&
            evaluator.stored_number(node, "doubleSided") == 0) {
            reverse_winding(mesh);
            std::ranges::for_each(mesh.normals, [](Vec3& it) { it = it * -1.0F; });
        }
        if (evaluator.stored_number(node, "displaySmoothMesh") != 0 &&
            !std::exchange(has_reported_preview_, true)) {
            reading_.omit(fmt::format("smooth mesh preview, as on \"{}\",", node.name),
                          "smooth the mesh and delete its history, or turn the preview off");
        }
        // The list is "Index_Data Face", a count, and then the faces.
        if (const Setting* hidden = evaluator.data(node, "holeFaceData");
            hidden != nullptr &&
            hidden->values.bytes.find_first_of("123456789") != std::string_view::npos) {
            reading_.omit(fmt::format("the hiding of faces of \"{}\"", node.name),
                          "delete those faces");
        }
    }

    std::uint32_t add_mesh(SceneMesh mesh, const Materials::Assignment& assignment) {
        check_corner_count(corner_count_ += mesh.corners.size() + mesh.points.size());
        mesh.materials = assignment;
        scene_.meshes.push_back(std::move(mesh));
        return static_cast<std::uint32_t>(scene_.meshes.size() - 1);
    }

    void add_channels(std::uint32_t node, Geometry& geometry) {
        const auto first = static_cast<std::uint32_t>(scene_.channels.size());
        for (const ShapeWeight& weight : geometry.shape_weights) {
            reading_.add_channel(node, weight.name, weight.value);
        }
        for (SceneShape& shape : geometry.mesh.shapes) {
            shape.channel += first;
        }
    }

    /// A skin works in the world, and the mesh's own transform then applies on top.
    Instance bind(Geometry& geometry, std::uint32_t node) {
        if (geometry.mesh.weights.empty()) {
            return {};
        }
        const auto in_kiln = [&](const glm::dmat4& it) {
            return to_mat4(reading_.space.transform(it));
        };
        for (const auto& [joint, world_to_joint] : geometry.influences) {
            const auto found = reading_.nodes.find({joint.node, joint.attribute.indices[0]});
            if (found == reading_.nodes.end()) {
                refuse(*geometry.skin, fmt::format("is bound to \"{}\"", joint.node->name),
                       kBakeKeys);
            }
            geometry.mesh.joints.push_back(
                {in_kiln(world_to_joint * geometry.bind_world), found->second});
            scene_.nodes[found->second].is_joint = true;
            scene_.bind_places.push_back({found->second, in_kiln(safe_inverse(world_to_joint))});
        }
        const Mat4 bind_world = in_kiln(geometry.bind_world);
        scene_.bind_places.push_back({node, bind_world});
        bind_loose_points(geometry.mesh, {bind_world, kNoIndex});
        return {.bind_world = bind_world, .follows_node = 1};
    }

    Reading& reading_;
    Scene& scene_;
    History history_;
    Materials materials_;
    std::size_t corner_count_ = 0;
    bool has_reported_preview_ = false;
};

}  // namespace

void read_meshes(Reading& reading) {
    std::vector<std::vector<PlacedShape>> meshes;
    std::map<const Node*, std::size_t> indices;
    for (const PlacedShape& place : reading.shapes) {
        if (place.shape.node->type == "mesh") {
            const std::size_t index =
                indices.try_emplace(place.shape.node, indices.size()).first->second;
            meshes.resize(indices.size());
            meshes[index].push_back(place);
        }
    }
    MeshReader reader(reading);
    for (const std::vector<PlacedShape>& places : meshes) {
        reader.add(places);
    }
}

}  // namespace kiln::formats::maya
