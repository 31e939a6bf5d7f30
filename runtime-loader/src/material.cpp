#include "kiln/material.h"

#include <algorithm>
#include <cmath>

#include "scene_properties.h"

namespace kiln {
namespace {

using TextureUses = std::span<const layout::TextureUse>;

/// Guesses the alpha mode of a material that does not state it.
AlphaMode likely_alpha_mode(const layout::MaterialRecord& material, TextureUses textures) {
    const bool has_opacity = std::any_of(textures.begin(), textures.end(), [](const auto& it) {
        return it.slot == TextureSlot::kOpacity;
    });
    return has_opacity || material.base_color[3] < 1 ? AlphaMode::kBlend : AlphaMode::kOpaque;
}

/// Guesses the channel of a texture that does not state it. The guesses are right for a gray image,
/// and for glTF's textures.
TextureChannel likely_channel(Bytes entry, const layout::TextureUse& texture, TextureUses all) {
    const auto is_its_color = [&](const layout::TextureUse& it) {
        return it.slot == TextureSlot::kBaseColor &&
               view_text(entry, it.name) == view_text(entry, texture.name);
    };
    switch (texture.slot) {
        case TextureSlot::kRoughness: return TextureChannel::kGreen;
        case TextureSlot::kMetallic: return TextureChannel::kBlue;
        case TextureSlot::kOcclusion:
        case TextureSlot::kHeight: return TextureChannel::kRed;
        case TextureSlot::kOpacity:
            return std::any_of(all.begin(), all.end(), is_its_color) ? TextureChannel::kAlpha
                                                                     : TextureChannel::kRed;
        default: return TextureChannel::kRgb;
    }
}

}  // namespace

Vec2 MaterialTexture::place(Vec2 uv) const {
    const Vec2 scaled{uv.x * mapping.scale.x, uv.y * mapping.scale.y};
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    return {mapping.offset.x + cosine * scaled.x + sine * scaled.y,
            mapping.offset.y - sine * scaled.x + cosine * scaled.y};
}

Material Scene::material(std::size_t index) const {
    if (index >= material_count()) {
        return {};
    }
    const layout::MaterialRecord record = item(bytes_, header_.materials, index);
    const layout::Shading shading = item(bytes_, header_.shadings, index);
    return {.name = view_text(bytes_, record.name),
            .base_color = record.base_color,
            .emissive = record.emissive,
            .metallic = record.metallic,
            .roughness = record.roughness,
            .texture_count = record.textures.count,
            .alpha_mode = shading.alpha_mode == AlphaMode{}
                              ? likely_alpha_mode(record, view(bytes_, record.textures))
                              : shading.alpha_mode,
            .alpha_cutoff = shading.alpha_cutoff,
            .is_two_sided = shading.is_two_sided != 0,
            .is_unlit = shading.is_unlit != 0,
            .normal_scale = shading.normal_scale,
            .occlusion_strength = shading.occlusion_strength,
            .emissive_strength = shading.emissive_strength,
            .property_count = shading.properties.count};
}

MaterialTexture Scene::material_texture(std::size_t material, std::size_t index) const {
    const auto uses = item(bytes_, header_.materials, material).textures;
    const layout::TextureUse use = item(bytes_, uses, index);
    const layout::Sampling sampling =
        item(bytes_, item(bytes_, header_.samplings, material), index);
    return {.slot = use.slot,
            .id = item(bytes_, use.frames, 0),
            .name = view_text(bytes_, use.name),
            .frames = view(bytes_, use.frames),
            .mapping = use.mapping,
            .animation = use.animation,
            .rotation = sampling.rotation,
            .sampler = sampling.sampler,
            .channel = sampling.channel == TextureChannel::kRgb
                           ? likely_channel(bytes_, use, view(bytes_, uses))
                           : sampling.channel,
            .is_inverted = sampling.is_inverted != 0,
            .property = view_text(bytes_, sampling.property)};
}

Result<TextureId> Scene::find_texture(std::size_t material, TextureSlot slot) const {
    for (const layout::TextureUse& use :
         view(bytes_, item(bytes_, header_.materials, material).textures)) {
        if (use.slot == slot) {
            return item(bytes_, use.frames, 0);
        }
    }
    return Error::kNotFound;
}

Property Scene::material_property(std::size_t material, std::size_t index) const {
    return property_at(bytes_, item(bytes_, header_.shadings, material).properties, index);
}

Result<Property> Scene::find_material_property(std::size_t material, std::string_view name) const {
    return property_named(bytes_, item(bytes_, header_.shadings, material).properties, name);
}

}  // namespace kiln
