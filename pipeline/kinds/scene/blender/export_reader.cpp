#include "pipeline/kinds/scene/blender/export_reader.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

#include "pipeline/kinds/scene/blender/export_parts.h"
#include "pipeline/kinds/scene/blender/world_motion.h"

namespace kiln::pipeline::blender {
namespace {

formats::Space blender_space(double meters_per_unit) {
    return formats::Space(glm::dmat4(formats::z_up_to_y_up() * meters_per_unit));
}

LightKind light_kind(const std::string& type) {
    const std::map<std::string, LightKind> kinds{{"POINT", LightKind::kPoint},
                                                 {"SUN", LightKind::kDirectional},
                                                 {"SPOT", LightKind::kSpot},
                                                 {"AREA", LightKind::kArea}};
    return kinds.at(type);
}

class SceneReader {
public:
    SceneReader(const Json& root, Bytes arrays)
        : root_(root), data_{arrays, blender_space(root.at("unit"))} {}

    formats::Scene read() {
        scene_.omissions = root_.at("omissions").get<std::vector<std::string>>();
        scene_.materials = read_materials(root_.at("materials"), data_);
        for_each("nodes", &SceneReader::add_node);
        for_each("channels", &SceneReader::add_channel);
        for_each("instances", &SceneReader::add_instance);
        for_each("cameras", &SceneReader::add_camera);
        for_each("lights", &SceneReader::add_light);
        for_each("splines", &SceneReader::add_spline);
        for_each("clips", &SceneReader::add_clip);
        for_each("instances", &SceneReader::check_skin_stays);
        set_local_motion(motion_, scene_);
        return std::move(scene_);
    }

private:
    void for_each(const char* list, void (SceneReader::*add)(const Json&)) {
        for (const Json& record : root_.at(list)) {
            (this->*add)(record);
        }
    }

    /// Throws `std::out_of_range` unless such a node has been added.
    std::uint32_t node_at(const Json& index) const {
        if (index.get<std::size_t>() >= scene_.nodes.size()) {
            throw std::out_of_range("a node is missing");
        }
        return index;
    }

    Mat4 world_of(const Json& record, bool is_bone) const {
        return formats::to_mat4(data_.world({record.at("world")}, is_bone));
    }

    void add_node(const Json& record) {
        const Json& parent = record.at("parent");
        scene_.nodes.push_back({.name = record.at("name"),
                                .parent = parent.is_null() ? kNoIndex : node_at(parent),
                                .is_joint = record.value("is_joint", false),
                                .is_hidden = record.value("is_hidden", false),
                                .properties = read_properties(record)});
        motion_.saved.push_back(world_of(record, scene_.nodes.back().is_joint));
    }

    void add_channel(const Json& record) {
        scene_.channels.push_back(
            {node_at(record.at("node")), record.at("name"), record.at("saved")});
    }

    /// A mesh names its bones and channels, so each instance of one that has any needs a copy.
    void add_instance(const Json& record) {
        const std::uint32_t node = node_at(record.at("node"));
        const std::size_t source = record.at("mesh");
        Instance instance{.bind_world = motion_.saved[node],
                          .node = node,
                          .mesh = static_cast<std::uint32_t>(scene_.meshes.size())};
        if (const auto shared = shared_meshes_.find(source); shared != shared_meshes_.end()) {
            instance.mesh = shared->second;
        } else {
            formats::SceneMesh& mesh =
                scene_.meshes.emplace_back(read_mesh(root_.at("meshes").at(source), data_));
            corner_count_ += mesh.corners.size();
            formats::check_corner_count(corner_count_);
            for (formats::SceneShape& shape : mesh.shapes) {
                shape.channel += record.at("first_channel").get<std::uint32_t>();
            }
            if (record.contains("binding")) {
                bind(record.at("binding").at("bones"), instance, mesh);
            } else if (mesh.shapes.empty()) {
                shared_meshes_.emplace(source, instance.mesh);
            }
        }
        scene_.instances.push_back(instance);
    }

    void bind(const Json& bones, const Instance& instance, formats::SceneMesh& mesh) {
        for (const Json& bone : bones) {
            const formats::BindPlace place{node_at(bone.at("node")), world_of(bone, true)};
            scene_.bind_places.push_back(place);
            mesh.joints.push_back(
                {formats::to_mat4(glm::inverse(exact(place.world)) * exact(instance.bind_world)),
                 place.node});
        }
        scene_.bind_places.push_back({instance.node, instance.bind_world});
        formats::bind_loose_points(mesh, {{}, instance.node});
    }

    void check_skin_stays(const Json& record) {
        const std::uint32_t node = node_at(record.at("node"));
        if (record.contains("binding") &&
            !stays_on(motion_, node_at(record.at("binding").at("armature")), node)) {
            scene_.omissions.push_back(
                fmt::format("the mesh \"{}\" and its armature move apart, and a skin can only "
                            "follow its bones; "
                            "parent the mesh to the armature, and remove its own keyframes",
                            scene_.nodes[node].name));
        }
    }

    void add_camera(const Json& record) {
        const formats::Space& space = data_.space;
        scene_.cameras.push_back({.node = node_at(record.at("node")),
                                  .forward = space.direction({0, 0, -1}),
                                  .up = space.direction({0, 1, 0}),
                                  .field_of_view = record.at("field_of_view"),
                                  .height = space.length(record.at("height")),
                                  .aspect = record.at("aspect"),
                                  .near_distance = space.length(record.at("near")),
                                  .far_distance = space.length(record.at("far"))});
    }

    void add_light(const Json& record) {
        const Json& color = record.at("color");
        scene_.lights.push_back({.node = node_at(record.at("node")),
                                 .kind = light_kind(record.at("type")),
                                 .direction = data_.space.direction({0, 0, -1}),
                                 .color = {color.at(0), color.at(1), color.at(2)},
                                 .intensity = record.at("intensity"),
                                 .inner_angle = record.at("inner_angle"),
                                 .outer_angle = record.at("outer_angle")});
        scene_.light_ranges.push_back(data_.space.length(record.at("range")));
    }

    void add_spline(const Json& record) {
        scene_.splines.push_back({node_at(record.at("node")), record.at("is_closed"),
                                  data_.points(record.at("points"))});
    }

    void add_clip(const Json& record) {
        const double rate = record.at("frame_rate");
        const double start = record.at("start");
        WorldClip clip{.take = {.name = record.at("name"),
                                .start = start / rate,
                                .duration = (record.at("end").get<double>() - start) / rate,
                                .frame_rate = rate,
                                .nodes = record.at("held_nodes"),
                                .channels = record.at("held_channels")},
                       .sample_count = record.at("sample_count"),
                       .channels = record.at("channels"),
                       .values = data_.items<float>(record.at("values"))};
        for (const Json& track : record.at("tracks")) {
            add_track(track, clip);
        }
        motion_.clips.push_back(std::move(clip));
    }

    /// A track has an object's world matrices, and for each of those, its bones' within it.
    void add_track(const Json& track, WorldClip& clip) const {
        const std::vector<Mat4> poses = data_.items<Mat4>(track.at("poses"));
        std::size_t next_pose = 0;
        for (const Mat4& world : data_.items<Mat4>(track.at("worlds"))) {
            clip.worlds[node_at(track.at("node"))].push_back(
                formats::to_mat4(data_.world(world, false)));
            for (const Json& bone : track.at("bones")) {
                clip.worlds[node_at(bone)].push_back(
                    formats::to_mat4(data_.world(world * poses.at(next_pose++), true)));
            }
        }
    }

    const Json& root_;
    ExportData data_;
    formats::Scene scene_;
    WorldMotion motion_;
    std::map<std::size_t, std::uint32_t> shared_meshes_;
    std::size_t corner_count_ = 0;
};

}  // namespace

Bytes ExportData::bytes(const Json& place) const {
    const std::size_t offset = place.at("offset");
    const std::size_t size = place.at("size");
    if (offset > arrays.size() || size > arrays.size() - offset) {
        throw std::out_of_range("an array is cut short");
    }
    return arrays.subspan(offset, size);
}

std::vector<Vec3> ExportData::points(const Json& place) const {
    std::vector<Vec3> all = items<Vec3>(place);
    for (Vec3& it : all) {
        it = space.point({it.x, it.y, it.z});
    }
    return all;
}

glm::dmat4 ExportData::world(const Mat4& matrix, bool is_bone) const {
    const glm::dmat4 converted = space.transform(exact(matrix));
    return is_bone ? converted * glm::dmat4(formats::z_up_to_y_up()) : converted;
}

}  // namespace kiln::pipeline::blender

namespace kiln::pipeline {

BlenderExport read_blender_export(Bytes description, Bytes arrays) try {
    const blender::Json root = blender::Json::parse(text_of(description));
    BlenderExport result{.used_files = root.at("files"), .refusal = root.value("refusal", "")};
    if (result.refusal.empty()) {
        result.scene = blender::SceneReader(root, arrays).read();
    }
    return result;
} catch (const blender::Json::exception& error) {
    throw std::invalid_argument(error.what());
} catch (const std::out_of_range& error) {
    throw std::invalid_argument(error.what());
}

}  // namespace kiln::pipeline
