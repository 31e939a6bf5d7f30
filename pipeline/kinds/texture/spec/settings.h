// The settings of textures and sprites.
#pragma once

#include "kiln/layout/texture.h"
#include "pipeline/kinds/texture/spec/hot_spot.h"
#include "pipeline/settings/setting.h"

namespace kiln::pipeline::texture_settings {

using namespace setting_types;

enum class Quality { kDefault, kBest };
enum class Flip { kNone, kX, kY, kBoth };

inline constexpr auto kFormats =
    std::to_array<Keyword<PixelFormat>>({{"bc7", PixelFormat::kBc7},
                                         {"bc1", PixelFormat::kBc1},
                                         {"bc3", PixelFormat::kBc3},
                                         {"bc4", PixelFormat::kBc4},
                                         {"bc5", PixelFormat::kBc5},
                                         {"astc4x4", PixelFormat::kAstc4x4},
                                         {"astc5x5", PixelFormat::kAstc5x5},
                                         {"astc6x6", PixelFormat::kAstc6x6},
                                         {"astc8x8", PixelFormat::kAstc8x8},
                                         {"astc10x10", PixelFormat::kAstc10x10},
                                         {"astc12x12", PixelFormat::kAstc12x12},
                                         {"rgba8", PixelFormat::kRgba8},
                                         {"rgba16f", PixelFormat::kRgba16f},
                                         {"palette8", PixelFormat::kPalette8}});

inline constexpr auto kQualities =
    std::to_array<Keyword<Quality>>({{"default", Quality::kDefault}, {"best", Quality::kBest}});

inline constexpr auto kUsages =
    std::to_array<Keyword<TextureUsage>>({{"color", TextureUsage::kColor},
                                          {"data", TextureUsage::kData},
                                          {"normal", TextureUsage::kNormal}});

inline constexpr auto kFlips = std::to_array<Keyword<Flip>>(
    {{"none", Flip::kNone}, {"x", Flip::kX}, {"y", Flip::kY}, {"both", Flip::kBoth}});

// Pixels.

inline constexpr Setting<Choice<kFormats>> kFormat{{.key = "format",
                                                    .description = "How the pixels are stored",
                                                    .default_value = "bc7",
                                                    .mobile_default = "astc4x4"}};

inline constexpr Setting<Choice<kQualities>> kQuality{
    {.key = "quality", .description = "How hard BC7 and ASTC try", .default_value = "default"}};

inline constexpr OptionalSetting<Choice<kUsages>> kUsage{{.key = "usage",
                                                          .description = "What the pixels mean",
                                                          .unset = "By its use and name",
                                                          .see = "textures.md#mips"}};

inline constexpr Setting<Flag> kMips{{.key = "mips",
                                      .description = "Whether it gets its full chain of mipmaps",
                                      .default_value = "true"}};

inline constexpr OptionalSetting<Integer> kMaxSize{
    {.key = "max-size",
     .description = "The longest side in pixels, to which a larger image is halved",
     .unset = "No limit",
     .least = 1,
     .most = kMaxTextureSide}};

inline constexpr Setting<Flag> kWrap{{.key = "wrap", .description = "Whether the image tiles"}};

inline constexpr OptionalSetting<Amount> kAlphaTest{
    {.key = "alpha-test", .description = "The alpha from which a cut-out is drawn", .most = 1}};

inline constexpr Setting<Flag> kBleed{
    {.key = "bleed", .description = "Whether clear pixels get the nearest visible color"}};

inline constexpr Setting<Flag> kPremultiply{
    {.key = "premultiply", .description = "Whether color is multiplied by alpha"}};

inline constexpr Setting<Flag> kWords{
    {.key = "words", .description = "Whether each language needs an image of its own"}};

// Sprites.

inline constexpr OptionalSetting<Name> kAtlas{
    {.key = "atlas", .description = "The atlas that holds the image"}};

inline constexpr Setting<Flag> kTrim{{.key = "trim",
                                      .description = "Whether an atlas leaves out the clear border",
                                      .default_value = "true"}};

inline constexpr Setting<Integer> kPadding{
    {.key = "padding",
     .description = "The pixels around each sprite in an atlas",
     .default_value = "2",
     .most = 256}};

/// Setting this makes an image a sprite, so `center` is not a plain default.
inline constexpr OptionalSetting<HotSpotType> kHotSpot{
    {.key = "hot-spot",
     .description = "The point at which a sprite is drawn",
     .unset = "`center`"}};

inline constexpr Setting<Flag> kFrames{
    {.key = "frames", .description = "Whether numbered images are the frames of an animation"}};

inline constexpr Setting<Amount> kDuration{{.key = "duration",
                                            .description = "The seconds that a frame shows",
                                            .default_value = "0.1",
                                            .most = 3600}};

inline constexpr Setting<Choice<kFlips>> kFlip{
    {.key = "flip", .description = "How a frame is mirrored", .default_value = "none"}};

/// The report's preview sets this, and no rule can.
inline constexpr Setting<Flag> kUncompressed{
    {.key = "uncompressed",
     .description = "Whether a texture is its top level alone, as it is just before compression"}};

}  // namespace kiln::pipeline::texture_settings
