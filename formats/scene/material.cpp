#include "formats/scene/material.h"

#include <algorithm>
#include <cmath>

namespace kiln::formats {

void SceneTexture::map_from_v_up(Vec2 scale, float radians, Vec2 offset) {
    mapping.scale = scale;
    mapping.offset = {offset.x - std::sin(radians) * scale.y,
                      1 - std::cos(radians) * scale.y - offset.y};
    rotation = radians;
}

bool SceneMaterial::has_slot(TextureSlot slot) const {
    return std::ranges::count(textures, slot, &SceneTexture::slot) > 0;
}

bool is_base_color_file(const SceneMaterial& material, const std::string& path) {
    return std::ranges::any_of(material.textures, [&](const SceneTexture& it) {
        return it.slot == TextureSlot::kBaseColor && it.path == path;
    });
}

// Walter and others, "Microfacet Models for Refraction through Rough Surfaces" (2007), give the
// width as sqrt(2 / (exponent + 2)). Roughness is the root of that.
float roughness_of_exponent(double exponent) {
    return static_cast<float>(std::sqrt(std::sqrt(2 / (std::max(exponent, 0.0) + 2))));
}

}  // namespace kiln::formats
