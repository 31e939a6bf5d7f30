#include "pipeline/kinds/scene/preview/preview.h"

#include <map>
#include <set>

#include "kiln/texture.h"
#include "pipeline/kinds/scene/preview/scene_preview.h"
#include "pipeline/kinds/scene/report/report.h"
#include "pipeline/kinds/texture/preview/texture_preview.h"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t kSceneSide = 160;

std::size_t count_triangles(const Scene& scene) {
    std::size_t count = 0;
    for (const Instance& instance : scene.instances()) {
        for (const MeshPart& part : scene.mesh(instance.mesh).level(0).parts) {
            count += part.index_count / 3;
        }
    }
    return count;
}

std::size_t count_bones(const Scene& scene) {
    std::size_t count = 0;
    for (std::size_t node = 0; node < scene.node_count(); ++node) {
        count += scene.node(node).is_joint ? 1 : 0;
    }
    return count;
}

std::vector<std::string> clip_names(const Scene& scene) {
    std::vector<std::string> names;
    for (std::size_t take = 0; take < scene.take_count(); ++take) {
        names.emplace_back(scene.take(take).name);
    }
    return names;
}

std::vector<std::string> texture_names(const Scene& scene) {
    std::set<std::string> names;
    for (std::size_t material = 0; material < scene.material_count(); ++material) {
        for (std::size_t index = 0; index < scene.material(material).texture_count; ++index) {
            names.emplace(scene.material_texture(material, index).name);
        }
    }
    return {names.begin(), names.end()};
}

std::vector<page::Fact> describe_scene(const Scene& scene, std::size_t packed_size) {
    std::vector<page::Fact> facts{
        {.label = kTrianglesFact, .amount = static_cast<double>(count_triangles(scene))}};
    if (const std::size_t bones = count_bones(scene); bones > 0) {
        facts.push_back({.label = "Bones", .amount = static_cast<double>(bones)});
    }
    facts.push_back(
        {.label = "Packed", .amount = static_cast<double>(packed_size), .is_bytes = true});
    if (scene.take_count() > 0) {
        facts.push_back({.label = "Clips", .names = clip_names(scene)});
    }
    if (const std::vector<std::string> textures = texture_names(scene); !textures.empty()) {
        facts.push_back(
            {.label = "Textures", .names = textures, .kind_of_names = describe(Kind::kTexture)});
    }
    return facts;
}

formats::Image draw_with_textures(const Scene& scene, const PreviewJob& job) {
    std::map<std::string_view, formats::Image> textures;
    const auto find_texture = [&](std::string_view name) -> const formats::Image* {
        const std::optional<Digest> object = job.find_object(Kind::kTexture, name);
        if (!object) {
            return nullptr;
        }
        const auto [found, is_new] = textures.try_emplace(name);
        if (is_new) {
            found->second = draw_texture(OpenObject(*object).open<Texture>(name), 2 * kSceneSide);
        }
        return &found->second;
    };
    return draw_scene(scene, find_texture, kSceneSide);
}

std::vector<Preview> preview_scenes(const PreviewJob& job) {
    OpenObject object(job.object);
    std::vector<Preview> previews;
    for (const std::string& name : job.names) {
        const auto scene = object.open<Scene>(name);
        page::Facts& facts = previews.emplace_back().facts;
        facts.lines = describe_scene(scene, object.size_of(Kind::kScene, name));
        if (job.made_by) {
            facts.image = data_url(draw_with_textures(scene, job));
        }
    }
    return previews;
}

}  // namespace

Previewer scene_preview() { return {Kind::kScene, preview_scenes}; }

}  // namespace kiln::pipeline
