#include "pipeline/kinds/scene/preview/surface.h"

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {
namespace {

constexpr float kAmbient = 0.3F;
constexpr Vec3 kToLight{-0.42F, 0.66F, 0.62F};

/// Clear glass keeps this much of its opacity where it faces the viewer, so that its shape shows.
constexpr float kGlassOpacity = 0.15F;

Vec3 rgb_of(const Color& color) { return {color[0], color[1], color[2]}; }

Color mix(const Stream& stream, const MeshPoint& point) {
    Color sum{};
    for (std::size_t corner = 0; corner < point.vertices.size(); ++corner) {
        const Vec4 value = stream.read(point.vertices[corner]);
        for (std::size_t channel = 0; channel < sum.size(); ++channel) {
            sum[channel] += value[channel] * point.weights[corner];
        }
    }
    return sum;
}

/// Returns the texel at a texture coordinate. The result is below `side`, even for NaN.
std::size_t texel_at(float place, TextureWrap wrap, std::uint32_t side) {
    if (wrap == TextureWrap::kRepeat) {
        place -= std::floor(place);
    } else if (wrap == TextureWrap::kMirror) {
        place = std::abs(place - 2 * std::round(place / 2));
    }
    const auto texels = static_cast<float>(side);
    return static_cast<std::size_t>(std::fmin(std::fmax(place * texels, 0), texels - 1));
}

float value_of(std::uint8_t byte, bool is_srgb) {
    static const auto kLinear = [] {
        std::array<float, 256> values{};
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] =
                static_cast<float>(formats::srgb_to_linear(static_cast<double>(index) / 255));
        }
        return values;
    }();
    return is_srgb ? kLinear[byte] : static_cast<float>(byte) / 255;
}

}  // namespace

float transmission_of(const Scene& scene, std::size_t material) {
    const Result<Property> factor = scene.find_material_property(material, "transmissionFactor");
    return factor && !factor->numbers.empty()
               ? std::clamp(static_cast<float>(factor->numbers[0]), 0.0F, 1.0F)
               : 0;
}

Surface::Surface(const Scene& scene, const Mesh& mesh, std::size_t material,
                 const TextureLookUp& find_texture)
    : material_(scene.material(material)),
      transmission_factor_(transmission_of(scene, material)),
      vertex_colors_(mesh.find_stream(Attribute::kColor)) {
    for (std::size_t index = 0; index < material_.texture_count; ++index) {
        const MaterialTexture use = scene.material_texture(material, index);
        if (Slot* slot = slot_for(use)) {
            *slot = {find_texture(use.name), use,
                     mesh.find_stream(Attribute::kUv, use.mapping.set)};
        }
    }
}

/// Returns null for a texture that a thumbnail does not show.
Surface::Slot* Surface::slot_for(const MaterialTexture& use) {
    switch (use.slot) {
        case TextureSlot::kBaseColor: return &base_;
        case TextureSlot::kOpacity: return &opacity_;
        case TextureSlot::kEmissive: return &emissive_;
        case TextureSlot::kMetallic: return transmission_factor_ > 0 ? &metallic_ : nullptr;
        default: return use.property == "transmissionTexture" ? &transmission_ : nullptr;
    }
}

Color Surface::Slot::color_at(const MeshPoint& point) const {
    if (swatch == nullptr) {
        return {1, 1, 1, 1};
    }
    const Color uv = mix(uvs, point);
    const Vec2 place = use.place({uv[0], uv[1]});
    const formats::Image& image = swatch->image;
    const auto row = image.row(texel_at(place.y, use.sampler.wrap_v, image.height));
    const formats::Pixel texel = row[texel_at(place.x, use.sampler.wrap_u, image.width)];
    const float alpha = value_of(texel.alpha, false);
    const float gain = swatch->is_premultiplied && alpha > 0 ? 1 / alpha : 1;
    const auto straight = [&](std::uint8_t byte) { return value_of(byte, swatch->is_srgb) * gain; };
    return {straight(texel.red), straight(texel.green), straight(texel.blue), alpha};
}

float Surface::Slot::number_at(const MeshPoint& point) const {
    if (swatch == nullptr) {
        return 1;
    }
    const auto channel = static_cast<std::size_t>(
        std::clamp(use.channel, TextureChannel::kRed, TextureChannel::kAlpha));
    const float value = color_at(point)[channel - 1];
    return use.is_inverted ? 1 - value : value;
}

float Surface::coverage_at(const MeshPoint& point, float vertex_alpha) const {
    if (material_.alpha_mode == AlphaMode::kOpaque) {
        return 1;
    }
    const float alpha = material_.base_color[3] * vertex_alpha * opacity_.number_at(point);
    if (material_.alpha_mode == AlphaMode::kMask) {
        return alpha >= material_.alpha_cutoff ? 1 : 0;
    }
    return std::clamp(alpha, 0.0F, 1.0F);
}

Fragment Surface::shade(const MeshPoint& point, Vec3 normal) const {
    const Color tint =
        vertex_colors_.bytes.empty() ? Color{1, 1, 1, 1} : mix(vertex_colors_, point);
    const float coverage = coverage_at(point, vertex_colors_.components == 4 ? tint[3] : 1);
    const Vec3 base = rgb_of(material_.base_color) * rgb_of(tint) * rgb_of(base_.color_at(point));
    if (material_.is_unlit) {
        return {base * coverage, coverage};
    }
    normal = normalized(normal) * (normal.z < 0 ? -1 : 1);
    const float light = kAmbient + (1 - kAmbient) * std::fmax(dot(normal, kToLight), 0.0F);
    const Vec3 glow =
        material_.emissive * material_.emissive_strength * rgb_of(emissive_.color_at(point));

    // Metal lets no light through, and glass reflects more where it is seen from the side.
    const float passed = transmission_factor_ * transmission_.number_at(point) *
                         (1 - material_.metallic * metallic_.number_at(point));
    const float solidity = 1 - passed * (1 - kGlassOpacity) * std::sqrt(normal.z);
    const Vec3 color = base * (light * solidity) + glow;
    const float brightest = std::max({color.x, color.y, color.z, 1.0F});
    const float opacity = std::fmin(std::max({solidity, glow.x, glow.y, glow.z}), 1.0F);
    return {color * (coverage / brightest), opacity * coverage};
}

}  // namespace kiln::pipeline
