#include "formats/assimp/phong.h"

#include <algorithm>

#include "formats/assimp/words.h"

namespace kiln::formats {

SceneMaterial default_material(bool has_vertex_colors) {
    const float gray = has_vertex_colors ? 1 : 0.6F;
    return {.name = "DefaultMaterial", .base_color = {gray, gray, gray, 1}};
}

void set_base_color(SceneMaterial& material, Vec3 color) {
    material.base_color = {color.x, color.y, color.z, material.base_color[3]};
}

void set_highlight(SceneMaterial& material, Vec3 color, float roughness) {
    if (color == Vec3()) {
        return;
    }
    material.roughness = roughness;
    if (color != Vec3{1, 1, 1}) {
        material.properties.push_back({"specularColorFactor", "", {color.x, color.y, color.z}});
    }
}

void set_refraction(SceneMaterial& material, double index) {
    const bool transmits =
        std::ranges::count(material.properties, "transmissionFactor", &SceneProperty::name) > 0;
    if ((transmits || material.base_color[3] < 1) && index > 1 && index != 1.5) {
        material.properties.push_back({"ior", "", {index}});
    }
}

void add_texture(SceneMaterial& material, SceneTexture texture, const std::string& name) {
    if (texture.slot == TextureSlot::kProperty || material.has_slot(texture.slot)) {
        texture.slot = TextureSlot::kProperty;
        texture.property = name;
    }
    material.textures.push_back(std::move(texture));
}

SceneProperty parse_property(std::string name, std::string_view text) {
    SceneProperty property{std::move(name)};
    for (std::string_view rest = trimmed(text); !rest.empty();) {
        const std::optional<double> number = to_number(take_word(rest));
        if (!number || property.numbers.size() == 4) {
            return {property.name, std::string(trimmed(text))};
        }
        property.numbers.push_back(*number);
    }
    return property;
}

}  // namespace kiln::formats
