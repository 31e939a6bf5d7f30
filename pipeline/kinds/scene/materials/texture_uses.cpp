#include "pipeline/kinds/scene/materials/texture_uses.h"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::pipeline {
namespace {

using formats::SceneMaterial;
using formats::SceneTexture;

bool holds_one_number(TextureSlot slot) {
    return slot == TextureSlot::kRoughness || slot == TextureSlot::kMetallic ||
           slot == TextureSlot::kOcclusion || slot == TextureSlot::kOpacity ||
           slot == TextureSlot::kHeight;
}

bool is_also_base_color(const SceneTexture& texture, const SceneMaterial& material) {
    return std::ranges::any_of(material.textures, [&](const SceneTexture& it) {
        return it.slot == TextureSlot::kBaseColor && it.assets == texture.assets;
    });
}

void choose_channel(SceneTexture& texture, const SceneMaterial& material,
                    const TraitsLookUp& traits_of) {
    if (texture.prefers_alpha) {
        // A color's brightness is not meant as its opacity.
        const bool is_of_color =
            texture.slot == TextureSlot::kOpacity && is_also_base_color(texture, material);
        if (is_of_color || traits_of(texture).value_or(ImageTraits()).has_alpha) {
            texture.channel = TextureChannel::kAlpha;
        }
    }
    // Of a gray image, BC4 keeps only the red.
    if (texture.channel == TextureChannel::kRgb && holds_one_number(texture.slot)) {
        texture.channel = TextureChannel::kRed;
    }
}

void choose_alpha_mode(SceneMaterial& material, const TraitsLookUp& traits_of) {
    const auto texture =
        std::ranges::find(material.textures, TextureSlot::kOpacity, &SceneTexture::slot);
    if (material.alpha_mode != AlphaMode{} || material.base_color[3] < 1 ||
        texture == material.textures.end() || texture->is_inverted) {
        return;
    }
    const std::optional<ImageTraits> traits = traits_of(*texture);
    const bool reads_alpha = texture->channel == TextureChannel::kAlpha;
    if (traits && reads_alpha && !traits->has_alpha) {
        material.alpha_mode = AlphaMode::kOpaque;
    } else if (traits && reads_alpha == traits->has_alpha && traits->is_cut_out) {
        material.alpha_mode = AlphaMode::kMask;
    }
}

/// Alpha is linear in any image, so reading it says nothing of the other channels.
std::string_view usage_of(const SceneTexture& texture, const SceneMaterial& material) {
    using formats::TextureContent;
    if (texture.channel == TextureChannel::kAlpha) {
        return is_also_base_color(texture, material) ? "color" : "alpha";
    }
    const bool is_property = texture.slot == TextureSlot::kProperty;
    if (texture.slot == TextureSlot::kNormal ||
        (is_property && texture.content == TextureContent::kNormal)) {
        return "normal";
    }
    const bool is_data =
        is_property ? texture.content == TextureContent::kData : holds_one_number(texture.slot);
    return is_data ? "data" : "color";
}

}  // namespace

void complete_material(SceneMaterial& material, const TraitsLookUp& traits_of) {
    for (SceneTexture& texture : material.textures) {
        if (texture.slot == TextureSlot::kHeight && !texture.prefers_alpha &&
            texture.channel == TextureChannel::kRgb && !material.has_slot(TextureSlot::kNormal) &&
            traits_of(texture).value_or(ImageTraits()).is_normal_map) {
            texture.slot = TextureSlot::kNormal;
        }
        choose_channel(texture, material, traits_of);
    }
    choose_alpha_mode(material, traits_of);
}

std::vector<std::string> uses_of(const SceneTexture& texture, const SceneMaterial& material) {
    std::vector<std::string> uses{std::string(usage_of(texture, material))};
    const float cutoff = material.alpha_cutoff / std::max(material.base_color[3], 0.001F);
    if (material.alpha_mode == AlphaMode::kMask && texture.slot == TextureSlot::kOpacity &&
        texture.channel == TextureChannel::kAlpha && !texture.is_inverted && cutoff > 0 &&
        cutoff <= 1) {
        uses.push_back(fmt::format("alpha-test:{}", cutoff));
    }
    return uses;
}

}  // namespace kiln::pipeline
