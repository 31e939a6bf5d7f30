#include "pipeline/kinds/scene/meshes/drawn_meshes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "pipeline/kinds/scene/meshes/detail_levels.h"
#include "pipeline/kinds/scene/meshes/influences.h"
#include "pipeline/kinds/scene/meshes/mesh_builder.h"
#include "pipeline/kinds/scene/spec/settings.h"

namespace kiln::pipeline {
namespace {

using formats::SceneMesh;
using Poses = std::vector<std::vector<Mat4>>;

/// The largest step between quantized positions, in meters. It keeps them to 0.1 mm along an axis.
constexpr float kCoarsestStep = 0.0002F;
constexpr std::size_t kMostTrialPoses = 64;

/// Returns the saved pose and some poses of each take. Without takes, the second pose has each bone
/// rotated by 30°.
Poses trial_poses(const formats::Scene& scene, const Skeleton& skeleton) {
    Poses poses{skeleton.saved_worlds()};
    std::vector<float> values(scene.channels.size());
    for (const formats::SceneTake& take :
         std::span(scene.takes).first(std::min(scene.takes.size(), kMostTrialPoses))) {
        const std::size_t count = std::max<std::size_t>(kMostTrialPoses / scene.takes.size(), 1);
        std::vector<Transform> locals = skeleton.saved_locals();
        for (std::size_t at = 1; at <= count && take.duration > 0 && !take.nodes.empty(); ++at) {
            take.evaluate(
                take.start + take.duration * static_cast<double>(at) / static_cast<double>(count),
                locals, values);
            poses.push_back(skeleton.worlds_of(locals));
        }
    }
    if (poses.size() == 1) {
        constexpr Quat kBend{0.14943F, 0.14943F, 0.14943F, 0.96593F};
        std::vector<Transform> locals = skeleton.saved_locals();
        for (std::size_t node = 0; node < locals.size(); ++node) {
            locals[node].rotation =
                locals[node].rotation * (scene.nodes[node].is_joint ? kBend : Quat());
        }
        poses.push_back(skeleton.worlds_of(locals));
    }
    return poses;
}

std::size_t normal_map_set(const formats::Scene& scene, const SceneMesh& mesh) {
    for (const std::uint32_t material : std::set(mesh.materials.begin(), mesh.materials.end())) {
        for (const formats::SceneTexture& it : material != kNoIndex
                                                   ? std::span(scene.materials[material].textures)
                                                   : std::span<const formats::SceneTexture>()) {
            if (it.slot == TextureSlot::kNormal) {
                return it.mapping.set;
            }
        }
    }
    return 0;
}

std::size_t count_triangles(const SceneMesh& mesh) {
    return mesh.corners.size() - 2 * mesh.face_sizes.size();
}

class MeshMaker {
public:
    MeshMaker(const formats::Scene& scene, const Skeleton& skeleton, Conversion& conversion)
        : scene_(scene),
          skeleton_(skeleton),
          conversion_(conversion),
          options_(conversion.options()) {}

    TriangleMesh make(const Instance& instance) {
        const SceneMesh& source = scene_.meshes[instance.mesh];
        const std::string& name = scene_.nodes[instance.node].name;
        const PointWeights weights(source);
        const auto limit = static_cast<std::size_t>(options_.get(scene_settings::kMaxInfluences));
        if (weights.most() > limit) {
            report_dropped_weights(name, source, weights, limit);
        }
        check_limit(scene_settings::kMaxJoints, source.joints.size(),
                    fmt::format("the mesh \"{}\" has {} bones", name, source.joints.size()));
        TriangleMesh mesh = build_mesh(source, weights.keep(limit), normal_map_set(scene_, source));
        add_detail_levels(mesh, options_.get(scene_settings::kLods));
        check_detail_levels(name, mesh);
        mesh.coarsest_step = Bounds::kFar;
        return mesh;
    }

    void check_triangles(const std::vector<Instance>& drawn) {
        const auto count = [&](const Instance& it) {
            return count_triangles(scene_.meshes[it.mesh]);
        };
        std::size_t total = 0;
        for (const Instance& instance : drawn) {
            total += count(instance);
        }
        if (total > 0) {
            const Instance largest = std::ranges::max(drawn, {}, count);
            check_limit(scene_settings::kMaxTriangles, total,
                        fmt::format("the scene draws {} triangles, {} of them in \"{}\"", total,
                                    count(largest), scene_.nodes[largest.node].name));
        }
    }

private:
    void check_limit(const OptionalSetting<setting_types::Integer>& setting, std::size_t count,
                     const std::string& fact) {
        if (const auto limit = options_.get(setting); limit && std::cmp_greater(count, *limit)) {
            conversion_.report(
                {Code::kBudgetExceeded,
                 fmt::format("{}, and {} in kiln.toml allows {}; use fewer, or raise that", fact,
                             setting.key, *limit)});
        }
    }

    /// Warns of a mesh that gets no level of detail, unless it has few triangles.
    void check_detail_levels(const std::string& name, const TriangleMesh& mesh) {
        constexpr std::size_t kFewestTriangles = 100;
        const std::size_t triangles = mesh.indices.size() / 3;
        if (options_.get(scene_settings::kLods) > 0 && mesh.levels.size() == 1 &&
            triangles >= kFewestTriangles) {
            conversion_.report(
                {Code::kSceneIncomplete,
                 fmt::format("the mesh \"{}\" gets no levels of detail, since seams in its UVs, "
                             "colors or materials, or its shape, need nearly all of its {} "
                             "triangles; join its seams, or set lods = 0 for it",
                             name, triangles)});
        }
    }

    void report_dropped_weights(const std::string& name, const SceneMesh& mesh,
                                const PointWeights& weights, std::size_t limit) {
        if (poses_.empty()) {
            poses_ = trial_poses(scene_, skeleton_);
            size_ = measure_scene(scene_, skeleton_);
        }
        float worst = 0;
        for (const std::vector<Mat4>& worlds : poses_) {
            std::vector<Mat4> skinning;
            for (const Joint& joint : mesh.joints) {
                skinning.push_back(joint.node == kNoIndex
                                       ? joint.inverse_bind
                                       : worlds[joint.node] * joint.inverse_bind);
            }
            worst = std::max(worst, weights.worst_shift(limit, skinning));
        }
        if (limit < kMaxInfluences || worst > size_ / 1000) {
            conversion_.report({Code::kWeightsDropped,
                                fmt::format("\"{}\" has up to {} bones at a vertex, and keeping "
                                            "{} moves the worst vertex by {:.2f} mm, "
                                            "{:.2f}% of the model's size; paint with at most {}",
                                            name, weights.most(), limit, worst * 1000,
                                            worst / size_ * 100, limit)});
        }
    }

    const formats::Scene& scene_;
    const Skeleton& skeleton_;
    Conversion& conversion_;
    const Options& options_;
    Poses poses_;
    float size_ = 0;
};

}  // namespace

void add_drawn_meshes(const formats::Scene& scene, const Skeleton& skeleton,
                      const std::vector<Instance>& drawn, Conversion& conversion,
                      SceneParts& parts) {
    MeshMaker maker(scene, skeleton, conversion);
    maker.check_triangles(drawn);
    std::map<std::uint32_t, std::uint32_t> made;
    for (Instance instance : drawn) {
        const auto [mesh, is_new] = made.try_emplace(instance.mesh, parts.meshes.size());
        if (is_new) {
            parts.meshes.push_back(maker.make(instance));
        }
        float& step = parts.meshes[mesh->second].coarsest_step;
        step = std::min(step, kCoarsestStep / largest_scale(rest_world(scene, skeleton, instance)));
        instance.mesh = mesh->second;
        parts.instances.push_back(instance);
    }
}

}  // namespace kiln::pipeline
