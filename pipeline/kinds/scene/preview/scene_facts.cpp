#include "pipeline/kinds/scene/preview/scene_facts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "kiln/root_motion.h"
#include "pipeline/kinds/scene/preview/surface.h"
#include "pipeline/kinds/scene/report/report.h"

namespace kiln::pipeline {
namespace {

using Phrases = std::vector<std::string>;

std::string joined(const Phrases& phrases) { return fmt::to_string(fmt::join(phrases, ", ")); }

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

std::string root_motion_text(const Clip& clip) {
    const RootMotion move = root_motion(clip, 0, clip.duration());
    const long degrees = std::lround(move.turn * 180 / std::numbers::pi);
    return fmt::format("root motion of {:.2f} m{}", length(move.travel),
                       degrees != 0 ? fmt::format(" and {}°", degrees) : "");
}

/// Lists each event with its times, or with only their count if there are many.
Phrases event_texts(const Clip& clip) {
    constexpr std::size_t kMostTimes = 4;
    std::map<std::string_view, std::vector<float>> times;
    for (std::size_t index = 0; index < clip.event_count(); ++index) {
        times[clip.event(index).name].push_back(clip.event(index).time);
    }
    Phrases texts;
    for (const auto& [name, own] : times) {
        texts.push_back(own.size() > kMostTimes
                            ? fmt::format("event {} {} times", name, own.size())
                            : fmt::format("event {} at {:.2f} s", name, fmt::join(own, " and ")));
    }
    return texts;
}

std::string clip_note(const Clip& clip) {
    Phrases phrases{fmt::format("{:.2f} s", clip.duration())};
    if (clip.loops()) {
        phrases.emplace_back("loops");
    }
    if (clip.has_root_motion()) {
        phrases.push_back(root_motion_text(clip));
    }
    std::ranges::move(event_texts(clip), std::back_inserter(phrases));
    return joined(phrases);
}

page::Fact clips_fact(const Scene& scene, OpenObject& object) {
    std::map<std::uint64_t, std::string> notes;
    for (const std::string& name : object.names_of(Kind::kClip)) {
        notes[hash_name(name)] = clip_note(object.open<Clip>(name));
    }
    page::Fact fact{.label = "Clips"};
    for (std::size_t take = 0; take < scene.take_count(); ++take) {
        fact.names.emplace_back(scene.take(take).name);
        fact.notes.push_back(notes[scene.take(take).clip.value]);
    }
    return fact;
}

std::string alpha_text(const Material& material) {
    switch (material.alpha_mode) {
        case AlphaMode::kMask: return fmt::format("mask at {:.2g}", material.alpha_cutoff);
        case AlphaMode::kBlend: return "blended";
        default: return "opaque";
    }
}

std::string slot_text(const MaterialTexture& use) {
    switch (use.slot) {
        case TextureSlot::kBaseColor: return "color";
        case TextureSlot::kNormal: return "normal";
        case TextureSlot::kEmissive: return "emissive";
        case TextureSlot::kSpecular: return "specular";
        case TextureSlot::kRoughness: return "roughness";
        case TextureSlot::kMetallic: return "metallic";
        case TextureSlot::kOcclusion: return "occlusion";
        case TextureSlot::kOpacity: return "opacity";
        case TextureSlot::kHeight: return "height";
        default: return std::string(use.property);
    }
}

std::string material_note(const Scene& scene, std::size_t index) {
    const Material material = scene.material(index);
    Phrases phrases{alpha_text(material)};
    const auto add_if = [&](bool holds, std::string phrase) {
        if (holds) {
            phrases.push_back(std::move(phrase));
        }
    };
    const float transmission = transmission_of(scene, index);
    add_if(transmission > 0, fmt::format("transmission {:.2g}", transmission));
    add_if(material.is_two_sided, "two-sided");
    add_if(material.is_unlit, "unlit");
    add_if(material.emissive * material.emissive_strength != Vec3(), "emissive");
    add_if(material.metallic > 0, fmt::format("metallic {:.2g}", material.metallic));
    add_if(!material.is_unlit, fmt::format("roughness {:.2g}", material.roughness));
    return joined(phrases);
}

page::Fact materials_fact(const Scene& scene) {
    page::Fact fact{.label = "Materials"};
    for (std::size_t index = 0; index < scene.material_count(); ++index) {
        const std::string_view name = scene.material(index).name;
        fact.names.emplace_back(name.empty() ? "(no name)" : name);
        fact.notes.push_back(material_note(scene, index));
    }
    return fact;
}

page::Fact textures_fact(const Scene& scene) {
    std::map<std::string_view, std::set<std::string>> slots;
    for (std::size_t material = 0; material < scene.material_count(); ++material) {
        for (std::size_t index = 0; index < scene.material(material).texture_count; ++index) {
            const MaterialTexture use = scene.material_texture(material, index);
            slots[use.name].insert(slot_text(use));
        }
    }
    page::Fact fact{.label = "Textures", .kind_of_names = describe(Kind::kTexture)};
    for (const auto& [name, own] : slots) {
        fact.names.emplace_back(name);
        fact.notes.push_back(joined({own.begin(), own.end()}));
    }
    return fact;
}

}  // namespace

std::vector<page::Fact> describe_scene(const Scene& scene, OpenObject& object) {
    std::vector<page::Fact> facts{
        {.label = kTrianglesFact, .amount = static_cast<double>(count_triangles(scene))}};
    if (const std::size_t bones = count_bones(scene); bones > 0) {
        facts.push_back({.label = "Bones", .amount = static_cast<double>(bones)});
    }
    for (const page::Fact& list :
         {clips_fact(scene, object), materials_fact(scene), textures_fact(scene)}) {
        if (!list.names.empty()) {
            facts.push_back(list);
        }
    }
    return facts;
}

}  // namespace kiln::pipeline
