#include "pipeline/scene/scene_converter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/assimp/assimp_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/pack/scene_entry.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/project_paths.h"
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

/// A scene that works on Windows may name its side file with backslashes, or in another case.
std::optional<Buffer> find_side_file(Conversion& conversion, std::string path) {
    std::ranges::replace(path, '\\', '/');
    path = os::normal_path(path);
    std::optional<Buffer> content = conversion.read_side_file(path);
    if (!content && path.starts_with(kAssetsPrefix)) {
        for (const std::string& found : conversion.find_sources_named(asset_name(path))) {
            if (canonical(found) == canonical(path)) {
                return conversion.read_side_file(found);
            }
        }
    }
    return content;
}

void check_is_usable(const formats::Scene& scene) {
    if (scene.nodes.empty()) {
        throw formats::FormatError("there is nothing in the scene; export it again");
    }
    const auto is_finite = [](const Vertex& it) {
        return std::isfinite(it.position.x + it.position.y + it.position.z);
    };
    for (const Instance& instance : scene.instances) {
        if (!std::ranges::all_of(scene.meshes[instance.mesh].vertices, is_finite)) {
            throw formats::FormatError(
                fmt::format("the mesh \"{}\" has a vertex whose place is not a number; mend the "
                            "mesh, and export it again",
                            scene.nodes[instance.node].name));
        }
    }
}

formats::Scene read_scene(Conversion& conversion) {
    if (conversion.job().action == Action::kPlaceholder) {
        return placeholder_scene();
    }
    const auto read_side_file = [&](const std::string& path) {
        return find_side_file(conversion, path);
    };
    return formats::read_with_assimp(conversion.job().subject, conversion.read_source(),
                                     read_side_file);
}

}  // namespace

void convert_scene(Conversion& conversion) {
    const std::string name = asset_name(conversion.job().subject);
    formats::Scene scene = read_scene(conversion);
    check_is_usable(scene);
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
