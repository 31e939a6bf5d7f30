#pragma once

#include <array>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/vector.h"

namespace kiln {

/// Linear red, green, blue and alpha.
using Color = std::array<float, 4>;

enum class TextureSlot : std::uint32_t {
    kBaseColor = 1,
    kNormal = 2,
    kEmissive = 3,
    kSpecular = 4,
    kRoughness = 5,
    kMetallic = 6,
    kOcclusion = 7,
    kOpacity = 8,
    kHeight = 9,
    kProperty = 10,  ///< It belongs to a named property of the material, such as its clear coat.
};

/// How a material uses its opacity.
enum class AlphaMode : std::uint8_t {
    kOpaque = 1,  ///< It is ignored.
    kMask = 2,    ///< A pixel below the cutoff is discarded, and any other is opaque.
    kBlend = 3,
};

/// The part of a texture that a slot reads.
enum class TextureChannel : std::uint8_t { kRgb, kRed, kGreen, kBlue, kAlpha };

enum class TextureWrap : std::uint8_t { kRepeat, kClamp, kMirror };
enum class TextureFilter : std::uint8_t { kLinear, kNearest };
enum class MipFilter : std::uint8_t { kLinear, kNearest, kNone };

struct Sampler {
    TextureWrap wrap_u = TextureWrap::kRepeat;
    TextureWrap wrap_v = TextureWrap::kRepeat;
    TextureFilter mag_filter = TextureFilter::kLinear;
    TextureFilter min_filter = TextureFilter::kLinear;
    MipFilter mip_filter = MipFilter::kLinear;

    friend bool operator==(const Sampler&, const Sampler&) = default;
};

/// A texture that is not rotated is read at `offset + scale * uv`.
struct UvMapping {
    Vec2 scale{1, 1};
    Vec2 offset;
    std::uint32_t set = 0;
};

namespace layout {

/// A text, or up to four numbers.
struct PropertyRecord {
    Text name;
    Text text;
    std::array<double, 4> numbers{};
    std::uint32_t number_count = 0;
    std::uint32_t reserved = 0;
};

struct TextureUse {
    SpriteId animation;
    Text name;
    Array<TextureId> frames;  ///< One, unless it is a numbered sequence.
    TextureSlot slot{};
    UvMapping mapping;
};

struct MaterialRecord {
    Text name;
    Color base_color{};
    Vec3 emissive;
    float metallic = 0;
    float roughness = 1;
    Array<TextureUse> textures;
};

/// More fields of a `MaterialRecord`.
struct Shading {
    Array<PropertyRecord> properties;
    float alpha_cutoff = 0.5F;
    float normal_scale = 1;
    float occlusion_strength = 1;
    float emissive_strength = 1;

    /// If it is 0, the material blends when its alpha is below 1 or it has an opacity texture.
    AlphaMode alpha_mode{};
    std::uint8_t is_two_sided = 0;
    std::uint8_t is_unlit = 0;
    std::uint8_t reserved = 0;
};

/// More fields of a `TextureUse`.
struct Sampling {
    Text property;
    float rotation = 0;
    Sampler sampler;

    /// For a slot that holds one number, `kRgb` means that the entry does not say.
    TextureChannel channel = TextureChannel::kRgb;
    std::uint8_t is_inverted = 0;
    std::uint8_t reserved = 0;
};

static_assert(sizeof(PropertyRecord) == 56 && sizeof(TextureUse) == 48);
static_assert(sizeof(MaterialRecord) == 52 && sizeof(Shading) == 28 && sizeof(Sampling) == 20);

}  // namespace layout
}  // namespace kiln
