#include "formats/shader/phong.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "formats/shader/layers.h"

namespace kiln::formats {

void read_diffuse(Shader& shader, std::string_view color, std::string_view weight) {
    const glm::dvec3 factor = shader.color(color, glm::dvec3(0.8), TextureSlot::kBaseColor);
    const double share = shader.weight(weight, 1);
    // An artist who plugs in a texture leaves Maya's weight at 0.8, and expects the image as it was
    // painted. Some exporters write 0 for a color that a texture replaces.
    const bool is_unmeant =
        shader.is_textured(color) && (std::abs(share - 0.8) < 1e-5 || share == 0);
    set_base_color(shader.material, is_unmeant ? factor : factor * share);
}

/// Half gray, which is Maya's default, stands for the 4% that glTF's surfaces reflect.
void read_specular(Shader& shader, std::string_view color, double weight) {
    const double unit = shader.is_textured(color) ? 1 : 2;
    const glm::dvec3 factor =
        shader.color(color, glm::dvec3(0.5), TextureSlot::kSpecular) * weight * unit;
    if (!are_close(factor, glm::dvec3(1))) {
        shader.keep("specularColorFactor", glm::max(factor, 0.0));
    }
}

void read_exponent(Shader& shader, std::string_view exponent) {
    shader.material.roughness = roughness_of_exponent(shader.number(exponent, 20));
    // The map is one of glossiness. Its gain is in the exponent's unit, and says nothing here.
    if (std::optional<ShaderTexture> map = shader.take_texture(exponent)) {
        map->scale = glm::dvec3(mean(map->scale) < 0 ? -1 : 1);
        map->offset = glm::max(-map->scale, 0.0);
        map->invert();
        shader.material.roughness =
            to_fraction(shader.add_texture(std::move(*map), TextureSlot::kRoughness).x);
    }
}

/// Artists also plug the color's own image in there, to brighten the viewport.
void read_ambient(Shader& shader, std::string_view color) {
    std::optional<ShaderTexture> map = shader.take_texture(color);
    if (!map) {
        return;
    }
    if (is_base_color_file(shader.material, map->texture.path)) {
        shader.keep_texture(std::move(*map));
    } else {
        shader.add_texture(std::move(*map), TextureSlot::kOcclusion);
    }
}

}  // namespace kiln::formats
