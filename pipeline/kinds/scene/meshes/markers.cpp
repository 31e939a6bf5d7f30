#include "pipeline/kinds/scene/meshes/markers.h"

#include <map>

#include "pipeline/kinds/scene/meshes/collision_tree.h"
#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/glob.h"

namespace kiln::pipeline {
namespace {

using Meshes = std::vector<const formats::SceneMesh*>;

std::map<std::uint32_t, MarkerKind> find_marked_nodes(const formats::Scene& scene,
                                                      const Options& options) {
    const std::array patterns{
        std::pair(MarkerKind::kCollision, options.get(scene_settings::kCollision)),
        std::pair(MarkerKind::kTrigger, options.get(scene_settings::kTriggers)),
        std::pair(MarkerKind::kSpawn, options.get(scene_settings::kSpawns))};
    std::map<std::uint32_t, MarkerKind> marked;
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const std::string name = name_for_matching(scene.nodes[node]);
        for (const auto& [kind, pattern] : patterns) {
            if (pattern.matches(name)) {
                marked.emplace(node, kind);
            }
        }
    }
    return marked;
}

}  // namespace

std::vector<Instance> add_markers(const formats::Scene& scene, const Options& options,
                                  SceneParts& parts) {
    const std::map<std::uint32_t, MarkerKind> marked = find_marked_nodes(scene, options);
    std::vector<Instance> drawn;
    std::map<std::uint32_t, Meshes> hidden;
    for (const Instance& instance : scene.instances) {
        if (marked.contains(instance.node)) {
            hidden[instance.node].push_back(&scene.meshes[instance.mesh]);
        } else {
            drawn.push_back(instance);
        }
    }
    std::map<Meshes, std::uint32_t> trees{{{}, kNoIndex}};
    for (const auto& [node, kind] : marked) {
        const auto [tree, is_new] = trees.try_emplace(hidden[node], parts.collision_meshes.size());
        if (is_new) {
            parts.collision_meshes.push_back(build_collision_tree(tree->first));
        }
        parts.markers.push_back({kind, node, tree->second});
    }
    return drawn;
}

}  // namespace kiln::pipeline
