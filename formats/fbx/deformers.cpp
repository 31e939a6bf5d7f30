#include "formats/fbx/deformers.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "formats/bytes/format_error.h"
#include "formats/fbx/arrays.h"

namespace kiln::formats::fbx {
namespace {

std::optional<glm::dmat4> read_matrix(const Record& record) {
    const std::vector<double> numbers = read_reals(record);
    return numbers.size() == 16 ? std::optional(glm::make_mat4(numbers.data())) : std::nullopt;
}

bool is_point(std::int64_t index, const SceneMesh& mesh) {
    return static_cast<std::size_t>(index) < mesh.points.size();
}

void read_weights(const Object& cluster, SceneMesh& mesh) {
    const std::vector<std::int64_t> points = read_integers(cluster.record->child("Indexes"));
    const std::vector<double> amounts = read_reals(cluster.record->child("Weights"));
    if (points.size() != amounts.size()) {
        throw_damaged("a bone has more or fewer weights than vertices");
    }
    for (std::size_t at = 0; at < points.size(); ++at) {
        if (const auto amount = static_cast<float>(amounts[at]);
            amount > 0 && std::isfinite(amount) && is_point(points[at], mesh)) {
            mesh.weights.push_back({static_cast<std::uint32_t>(points[at]),
                                    static_cast<std::uint32_t>(mesh.joints.size()), amount});
        }
    }
}

void read_dual_shares(const Object& skin, SceneMesh& mesh) {
    const std::string_view type = skin.record->child("SkinningType").value().bytes;
    if (type != "DualQuaternion" && type != "Blend") {
        return;
    }
    mesh.dual_shares.assign(mesh.points.size(), type == "Blend" ? 0.0F : 1.0F);
    const std::vector<std::int64_t> points = read_integers(skin.record->child("Indexes"));
    const std::vector<double> shares = read_reals(skin.record->child("BlendWeights"));
    for (std::size_t at = 0; type == "Blend" && at < std::min(points.size(), shares.size()); ++at) {
        if (is_point(points[at], mesh) && shares[at] > 0) {
            mesh.dual_shares[points[at]] = static_cast<float>(std::min(shares[at], 1.0));
        }
    }
}

std::vector<PointShift> read_shifts(const Object& shape, std::span<const double> percents,
                                    const glm::dmat3& to_node, const SceneMesh& mesh) {
    const std::vector<std::int64_t> points = read_integers(shape.record->child("Indexes"));
    const std::vector<double> numbers = read_reals(shape.record->child("Vertices"));
    if (numbers.size() != points.size() * 3) {
        throw_damaged("a blend shape has more or fewer shifts than vertices");
    }
    std::vector<PointShift> shifts;
    for (std::size_t at = 0; at < points.size(); ++at) {
        if (is_point(points[at], mesh)) {
            const double share = percents.size() == points.size() ? percents[at] / 100 : 1;
            shifts.push_back({static_cast<std::uint32_t>(points[at]),
                              to_vec3(to_node * glm::make_vec3(&numbers[at * 3]) * share)});
        }
    }
    return shifts;
}

bool are_alike(const Mat4& a, const Mat4& b) {
    return std::ranges::equal(a.values, b.values, [](float x, float y) {
        return std::abs(x - y) <= 1e-3F * (1 + std::abs(x));
    });
}

}  // namespace

Deformers::Deformers(Reading& reading) : reading_(reading) {
    for (const Object& object : reading.graph.objects()) {
        if (object.type != "Pose" || object.subtype != "BindPose") {
            continue;
        }
        Pose& pose = poses_.emplace_back();
        for (const Record& entry : object.record->children) {
            const std::uint32_t node =
                reading.node_of(reading.graph.find(entry.child("Node").value().integer));
            if (const auto world = read_world(entry.child("Matrix")); world && node != kNoIndex) {
                pose.emplace(node, *world);
            }
        }
    }
}

void Deformers::read(const Object& geometry, const glm::dmat3& to_node, Instance& instance,
                     SceneMesh& mesh) {
    const auto omit = [&](std::string_view what, std::string_view fix) {
        reading_.scene.omissions.push_back(fmt::format(
            "{} of \"{}\" is left out; {}", what, reading_.scene.nodes[instance.node].name, fix));
    };
    for (const Object* deformer : geometry.sources_of("Deformer")) {
        if (deformer->subtype == "BlendShape") {
            read_shapes(*deformer, to_node, instance.node, mesh);
        } else if (deformer->subtype != "Skin") {
            omit("the geometry cache", "turn it into a skin or blend shapes");
        } else if (mesh.joints.empty()) {
            read_skin(*deformer, instance, mesh);
        } else {
            omit("a second skin", "merge the two");
        }
    }
}

void Deformers::read_skin(const Object& skin, Instance& instance, SceneMesh& mesh) {
    for (const Object* cluster : skin.sources_of("Deformer", "Cluster")) {
        const std::uint32_t joint = reading_.node_of(cluster->first_source("Model"));
        const std::size_t weights_before = mesh.weights.size();
        read_weights(*cluster, mesh);
        const bool has_weights = mesh.weights.size() > weights_before;
        if (joint == kNoIndex && has_weights && cluster->first_source("Root") == nullptr) {
            throw FormatError(fmt::format(
                "\"{}\" is bound to a bone that is not in the file; export its skeleton too",
                reading_.scene.nodes[instance.node].name));
        }
        const Binding binding = read_binding(*cluster, joint, instance.node);
        if (joint != kNoIndex) {
            reading_.scene.nodes[joint].is_joint = true;
            reading_.scene.bind_places.push_back({joint, to_mat4(binding.joint_world)});
        }
        if (has_weights && mesh.joints.empty()) {
            instance.bind_world = to_mat4(binding.joint_world * binding.mesh_to_joint);
        }
        if (has_weights) {
            mesh.joints.push_back({to_mat4(binding.mesh_to_joint), joint});
        }
    }
    if (mesh.joints.empty()) {
        return;
    }
    reading_.scene.bind_places.push_back({instance.node, instance.bind_world});
    instance.follows_node = reading_.program == Program::kMaya ? 1 : 0;
    bind_loose_points(mesh, holder_of_loose_points(instance, mesh));
    read_dual_shares(skin, mesh);
}

/// A vertex without weights follows the mesh's node. In Blender that is a child of the armature,
/// although the file has it at the top.
Joint Deformers::holder_of_loose_points(const Instance& instance, const SceneMesh& mesh) const {
    if (instance.follows_node != 0) {
        return {instance.bind_world, kNoIndex};
    }
    const std::vector<SceneNode>& nodes = reading_.scene.nodes;
    std::uint32_t armature =
        reading_.program == Program::kBlender ? mesh.joints.front().node : kNoIndex;
    while (armature != kNoIndex && nodes[armature].is_joint) {
        armature = nodes[armature].parent;
    }
    return armature == kNoIndex
               ? Joint{Mat4(), instance.node}
               : Joint{to_mat4(glm::inverse(recorded_world(armature))) * instance.bind_world,
                       armature};
}

std::optional<glm::dmat4> Deformers::read_world(const Record& record) const {
    const std::optional<glm::dmat4> matrix = read_matrix(record);
    return matrix ? std::optional(reading_.world(*matrix)) : std::nullopt;
}

/// Only a cluster that lacks its matrices depends on the BindPose record.
Deformers::Binding Deformers::read_binding(const Object& cluster, std::uint32_t joint,
                                           std::uint32_t mesh_node) {
    const auto mesh_to_joint = read_matrix(cluster.record->child("Transform"));
    const auto link = read_world(cluster.record->child("TransformLink"));
    const glm::dmat4 joint_world = link ? *link : recorded_world(joint);
    return {mesh_to_joint ? reading_.space.transform(*mesh_to_joint)
                          : glm::inverse(joint_world) * recorded_world(mesh_node),
            joint_world};
}

glm::dmat4 Deformers::recorded_world(std::uint32_t node) const {
    if (node == kNoIndex) {
        return glm::dmat4(1);
    }
    for (const Pose& pose : poses_) {
        if (const auto found = pose.find(node); found != pose.end()) {
            return found->second;
        }
    }
    return recorded_world(reading_.scene.nodes[node].parent) *
           reading_.space.transform(
               reading_.transforms[node].flattened().times(reading_.factor_at(node)).matrix());
}

void Deformers::add_recorded_bind_places() {
    std::vector<BindPlace>& places = reading_.scene.bind_places;
    std::map<std::uint32_t, Mat4> from_clusters;
    for (const auto& [node, world] : places) {
        from_clusters.emplace(node, world);
    }
    for (const Pose& pose : from_clusters.empty() ? std::span<const Pose>() : poses_) {
        const auto agrees = [&](const auto& entry) {
            const auto found = from_clusters.find(entry.first);
            return found == from_clusters.end() || are_alike(found->second, to_mat4(entry.second));
        };
        if (std::ranges::all_of(pose, agrees)) {
            for (const auto& [node, world] : pose) {
                places.push_back({node, to_mat4(world)});
            }
        }
    }
}

void Deformers::read_shapes(const Object& deformer, const glm::dmat3& to_node, std::uint32_t node,
                            SceneMesh& mesh) {
    for (const Object* channel : deformer.sources_of("Deformer", "BlendShapeChannel")) {
        const auto [index, is_new] = channels_.try_emplace(channel);
        if (is_new) {
            const std::string prefix = deformer.name + ".";
            const std::string name =
                channel->name.substr(channel->name.starts_with(prefix) ? prefix.size() : 0);
            index->second = reading_.add_channel(
                node, name, {channel, "DeformPercent", [](double it) { return it / 100; }});
            if (channel->properties.find("DeformPercent") == nullptr) {
                reading_.scene.channels.back().saved =
                    static_cast<float>(channel->record->child("DeformPercent").value().real / 100);
            }
        }
        const std::vector<const Object*> shapes = channel->sources_of("Geometry", "Shape");
        const std::vector<double> peaks = read_reals(channel->record->child("FullWeights"));
        // Blender puts a weight for each of the shape's vertices there instead.
        const bool has_peaks = peaks.size() == shapes.size();
        const std::span<const double> by_vertex = has_peaks ? std::span<const double>() : peaks;
        for (std::size_t at = 0; at < shapes.size(); ++at) {
            const double peak =
                has_peaks ? peaks[at] / 100
                          : static_cast<double>(at + 1) / static_cast<double>(shapes.size());
            mesh.shapes.push_back({index->second, static_cast<float>(peak),
                                   read_shifts(*shapes[at], by_vertex, to_node, mesh)});
        }
    }
}

}  // namespace kiln::formats::fbx
