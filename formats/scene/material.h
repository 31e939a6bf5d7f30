#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/layout/material.h"

namespace kiln::formats {

struct SceneProperty {
    std::string name;
    std::string text;
    std::vector<double> numbers;  ///< At most four.
};

/// What an image's pixels mean.
enum class TextureContent { kColor, kNormal, kData };

struct SceneTexture {
    TextureSlot slot{};
    std::string path;  ///< As the file gives it.
    UvMapping mapping;
    float rotation = 0;
    Sampler sampler;

    /// A slot that holds one number reads a gray image if this is left at `kRgb`.
    TextureChannel channel = TextureChannel::kRgb;

    /// Whether the image's alpha takes the place of `channel` if it has any. Most formats leave
    /// that to the image, so the converter looks at it.
    bool prefers_alpha = false;
    bool is_inverted = false;

    /// Only `TextureSlot::kProperty` has these two.
    std::string property;
    TextureContent content = TextureContent::kColor;

    bool is_sequence = false;
    std::shared_ptr<const Buffer> embedded;
    std::string named_in;  ///< The file that gives the path, which may be a referenced one.

    /// The converter fills this with the asset's name, or with one name for each frame.
    std::vector<std::string> assets;
    std::string animation;  ///< Likewise, the sprite that times those frames.

    /// Sets the mapping and the rotation from a file in which V runs up. There the UVs are scaled,
    /// turned counterclockwise about their origin by `radians`, and offset, in that order.
    void map_from_v_up(Vec2 scale, float radians, Vec2 offset);
};

/// kiln/material.h explains the fields.
struct SceneMaterial {
    std::string name;
    Color base_color{1, 1, 1, 1};
    Vec3 emissive;
    float metallic = 0;
    float roughness = 1;
    std::vector<SceneTexture> textures;

    /// If a reader leaves this at 0, the material blends when its alpha is below 1 or it has an
    /// opacity texture.
    AlphaMode alpha_mode{};
    float alpha_cutoff = 0.5F;
    bool is_two_sided = false;
    bool is_unlit = false;
    float normal_scale = 1;
    float occlusion_strength = 1;
    float emissive_strength = 1;
    std::vector<SceneProperty> properties;

    /// Returns whether one of the textures is in this slot.
    bool has_slot(TextureSlot slot) const;
};

/// Returns whether the base color's texture is this file.
bool is_base_color_file(const SceneMaterial& material, const std::string& path);

/// Returns the roughness whose highlight is as wide as that of a Blinn-Phong exponent.
float roughness_of_exponent(double exponent);

}  // namespace kiln::formats
