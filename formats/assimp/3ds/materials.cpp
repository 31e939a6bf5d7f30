#include "formats/assimp/3ds/materials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "formats/assimp/phong.h"
#include "formats/scene/space.h"

namespace kiln::formats::studio {
namespace {

using enum Tag;

struct MapForm {
    Tag tag{};
    TextureSlot slot{};
    const char* name = "";
};

constexpr std::array kMapForms{MapForm{kTextureMap, TextureSlot::kBaseColor, "diffuse"},
                               MapForm{kSecondTextureMap, TextureSlot::kBaseColor, "diffuse2"},
                               MapForm{kSpecularMap, TextureSlot::kSpecular, "specular"},
                               MapForm{kOpacityMap, TextureSlot::kOpacity, "opacity"},
                               MapForm{kBumpMap, TextureSlot::kHeight, "bump"},
                               MapForm{kShininessMap, TextureSlot::kRoughness, "shininess"},
                               MapForm{kSelfIlluminationMap, TextureSlot::kEmissive, "emission"},
                               MapForm{kReflectionMap, TextureSlot::kProperty, "reflection"}};

enum Tiling : std::uint32_t {
    kMirrors = 0x2,
    kNegates = 0x8,
    kIsNotTiled = 0x10,
    kReadsAlpha = 0x40,
    kIsTinted = 0x280
};

/// 3D Studio offsets a map, and scales and turns it about its middle. A mirrored tile holds the
/// image twice.
void place_map(const Chunks& map, bool mirrors, SceneTexture& texture) {
    const auto scale_in = [&](Tag tag) {
        return (map.real(tag, 1) == 0 ? 1 : map.real(tag, 1)) * (mirrors ? 2 : 1);
    };
    const glm::dvec2 scale(scale_in(kMapScaleU), scale_in(kMapScaleV));
    const double angle = -glm::radians(map.real(kMapAngle, 0));
    const glm::dvec2 moved =
        scale * glm::dvec2(-0.5 - map.real(kMapOffsetU, 0), -0.5 + map.real(kMapOffsetV, 0));
    const double middle = mirrors ? 1 : 0.5;
    const glm::vec2 offset(std::cos(angle) * moved.x - std::sin(angle) * moved.y + middle,
                           std::sin(angle) * moved.x + std::cos(angle) * moved.y + middle);
    texture.map_from_v_up({static_cast<float>(scale.x), static_cast<float>(scale.y)},
                          static_cast<float>(angle), {offset.x, offset.y});
}

void read_map(const Chunks& map, const MapForm& form, SceneMaterial& material,
              std::vector<std::string>& omissions) {
    SceneTexture texture{.slot = form.slot,
                         .path = map.has(kMapName) ? Values(map[kMapName]).text() : ""};
    if (texture.path.empty()) {
        return;
    }
    const std::uint32_t tiling = map.has(kMapTiling) ? Values(map[kMapTiling]).word() : 0;
    const bool mirrors = (tiling & kMirrors) != 0;
    const TextureWrap unmirrored =
        (tiling & kIsNotTiled) != 0 ? TextureWrap::kClamp : TextureWrap::kRepeat;
    texture.sampler.wrap_u = texture.sampler.wrap_v = mirrors ? TextureWrap::kMirror : unmirrored;
    texture.is_inverted = ((tiling & kNegates) != 0) != (form.tag == kShininessMap);
    texture.prefers_alpha = form.tag == kOpacityMap && ((tiling & kReadsAlpha) != 0 ||
                                                        is_base_color_file(material, texture.path));
    place_map(map, mirrors, texture);
    if ((tiling & kIsTinted) != 0) {
        omissions.push_back(fmt::format(
            R"(the tint of the {} map of the material "{}" is left out; bake it into the image)",
            form.name, material.name));
    }
    if (form.tag == kBumpMap) {
        material.normal_scale = static_cast<float>(map.percentage(1));
    }
    add_texture(material, std::move(texture), form.name);
}

void read_surface(const Chunks& chunks, SceneMaterial& material) {
    enum Shading { kWireframe, kFlat, kGouraud, kPhong, kMetal };
    const auto percentage = [&](Tag tag, double absent) {
        return std::clamp(Chunks(chunks[tag]).percentage(absent), 0.0, 1.0);
    };
    // A map takes the place of its color.
    const auto color = [&](TextureSlot slot, Tag tag, double absent) {
        return material.has_slot(slot) ? glm::dvec3(1) : Chunks(chunks[tag]).color(absent);
    };
    const glm::dvec3 diffuse = color(TextureSlot::kBaseColor, kDiffuse, 0.6);
    set_base_color(material, to_vec3(diffuse));
    material.base_color[3] = material.has_slot(TextureSlot::kOpacity)
                                 ? 1
                                 : static_cast<float>(1 - percentage(kTransparency, 0));

    // The exponent doubles with each tenth of the shininess.
    set_highlight(
        material,
        to_vec3(color(TextureSlot::kSpecular, kSpecular, 0) * percentage(kShininessStrength, 1)),
        roughness_of_exponent(std::exp2(10 * percentage(kShininess, 0))));
    material.roughness = material.has_slot(TextureSlot::kRoughness) ? 1 : material.roughness;
    material.metallic = chunks.has(kShading) && Values(chunks[kShading]).word() == kMetal ? 1 : 0;

    // Self-illumination shows the diffuse color, and its map, whatever the light.
    const double glow = percentage(kSelfIllumination, chunks.has(kSelfIlluminated) ? 1 : 0);
    if (material.has_slot(TextureSlot::kEmissive)) {
        material.emissive = {1, 1, 1};
    } else if (glow > 0) {
        material.emissive = to_vec3(diffuse * glow);
        if (material.has_slot(TextureSlot::kBaseColor)) {
            material.textures.push_back(material.textures.front());
            material.textures.back().slot = TextureSlot::kEmissive;
        }
    }
}

}  // namespace

SceneMaterial read_material(const Chunks& chunks, std::vector<std::string>& omissions) {
    SceneMaterial material{.name = chunks.has(kMaterialName) ? Values(chunks[kMaterialName]).text()
                                                             : ""};
    for (const MapForm& form : kMapForms) {
        read_map(Chunks(chunks[form.tag]), form, material, omissions);
    }
    read_surface(chunks, material);
    material.is_two_sided = chunks.has(kTwoSided);
    if (chunks.has(kAdditive)) {
        material.properties.push_back({"additive", "", {1}});
    }
    if (chunks.has(kWire)) {
        material.properties.push_back({"wireframe", "", {1}});
    }
    // The numbered chunks are the ambient color, and the renderer's falloff, blur, softening,
    // sampling and width of wires.
    chunks.omit_others(
        {kMaterialName,  kDiffuse,         kSpecular,         kShininess,    kShininessStrength,
         kTransparency,  kSelfIlluminated, kTwoSided,         kAdditive,     kSelfIllumination,
         kWire,          kShading,         kTextureMap,       kSpecularMap,  kOpacityMap,
         kReflectionMap, kBumpMap,         kSecondTextureMap, kShininessMap, kSelfIlluminationMap},
        {0xa010, 0xa042, 0xa052, 0xa053, 0xa082, 0xa086, 0xa087, 0xa08a, 0xa08c, 0xa08e, 0xa240,
         0xa250, 0xa252},
        fmt::format("the material \"{}\"", material.name), omissions);
    return material;
}

}  // namespace kiln::formats::studio
