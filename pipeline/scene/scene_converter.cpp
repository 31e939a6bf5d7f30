#include "pipeline/scene/scene_converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/assimp/assimp_reader.h"
#include "formats/pack/scene_entry.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/core/unicode.h"
#include "pipeline/scene/mesh_optimizer.h"
#include "pipeline/scene/placeholder.h"
#include "pipeline/scene/texture_paths.h"

namespace kiln::pipeline {
namespace {

/// Some formats allow equal names, and names that are empty.
class DistinctNames {
public:
    /// The second "wheel" becomes "wheel#2".
    std::string take(const std::string& wanted) {
        std::string name = wanted;
        int& count = counts_[canonical(wanted)];
        while (!taken_.insert(canonical(name)).second) {
            name = fmt::format("{}#{}", wanted, ++count + 1);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> counts_;
};

void name_nodes(formats::Scene& scene) {
    std::map<std::uint32_t, DistinctNames> by_parent;
    for (formats::SceneNode& node : scene.nodes) {
        // The bar parts the names in a path.
        std::ranges::replace(node.name, '|', '_');
        node.name = by_parent[node.parent].take(node.name);
    }
}

void name_clips(formats::Scene& scene, const std::string& scene_name) {
    DistinctNames names;
    for (formats::SceneTake& take : scene.takes) {
        take.name = names.take(take.name.empty() ? "take" : take.name);
        take.clip = scene_name + ":" + canonical(take.name);
    }
}

formats::Scene read_scene(Conversion& conversion) {
    if (conversion.job().action == Action::kPlaceholder) {
        return placeholder_scene();
    }
    const auto read_side_file = [&](const std::string& path) {
        return conversion.read_side_file(path);
    };
    return formats::read_with_assimp(conversion.job().subject, conversion.read_source(),
                                     read_side_file);
}

}  // namespace

void convert_scene(Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    formats::Scene scene = read_scene(conversion);
    for (const std::string& omission : std::set(scene.omissions.begin(), scene.omissions.end())) {
        conversion.report({Code::kSceneIncomplete, omission});
    }
    name_nodes(scene);
    name_clips(scene, name);
    resolve_textures(scene, conversion);
    std::ranges::for_each(scene.meshes, optimize_mesh);
    for (formats::OwnedEntry& entry : formats::scene_entries(name, scene)) {
        conversion.add(std::move(entry));
    }
}

}  // namespace kiln::pipeline
