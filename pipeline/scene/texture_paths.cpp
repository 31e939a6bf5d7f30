#include "pipeline/scene/texture_paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pipeline/core/asset_name.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/unicode.h"
#include "pipeline/registry/registry.h"

namespace kiln::pipeline {
namespace {

/// The asset names that a path may mean, the likeliest first. It is often a path on the artist's
/// own machine, so ever shorter ends of it are tried, beside the scene and under assets/.
std::vector<std::string> candidate_names(const std::string& scene_folder, std::string path) {
    std::ranges::replace(path, '\\', '/');
    const std::string whole = canonical(without_extension(path));
    std::vector<std::string> names;
    for (std::string_view end = whole; !end.empty();) {
        for (const std::string& folder : {scene_folder, std::string()}) {
            const std::string name = os::normal_path(folder + std::string(end));
            const bool is_inside = !name.starts_with('/') && !name.starts_with("../");
            if (is_inside && std::ranges::find(names, name) == names.end()) {
                names.push_back(name);
            }
        }
        end.remove_prefix(std::min(end.find('/'), end.size() - 1) + 1);
    }
    return names;
}

bool is_picture(const std::string& path) {
    const auto& extensions = registered_converter("texture").extensions;
    return std::ranges::find(extensions, canonical(extension_of(path))) != extensions.end();
}

std::string resolve(const std::string& path, Conversion& conversion) {
    const std::string scene = asset_name(conversion.job().subject);
    const std::string folder = scene.substr(0, scene.size() - file_name(scene).size());
    const std::vector<std::string> names = candidate_names(folder, path);
    for (const std::string& name : names) {
        if (std::ranges::any_of(conversion.find_sources_named(name), is_picture)) {
            return name;
        }
    }
    return names.empty() ? "" : folder + std::string(file_name(names.back()));
}

}  // namespace

void resolve_textures(formats::Scene& scene, Conversion& conversion) {
    std::map<std::string, std::string> resolved;
    for (formats::SceneMaterial& material : scene.materials) {
        for (formats::SceneTexture& texture : material.textures) {
            const auto [place, is_new] = resolved.try_emplace(texture.path);
            if (is_new) {
                place->second = resolve(texture.path, conversion);
                conversion.refer({Kind::kTexture, place->second, Code::kTextureMissing,
                                  fmt::format(R"(the material "{}" uses "{}", which is not in the )"
                                              "project; put that picture beside the scene",
                                              material.name, texture.path)});
            }
            texture.asset = place->second;
        }
    }
}

}  // namespace kiln::pipeline
