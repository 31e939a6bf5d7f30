#include "pipeline/kinds/texture/spec/spec.h"

#include <algorithm>

#include "kiln/layout/texture.h"
#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {
namespace {

using enum SettingType;

std::vector<SettingSpec> pixel_settings() {
    return {{.key = "format",
             .type = kChoice,
             .description = "How the pixels are stored",
             .default_value = "bc7",
             .choices = {"bc7", "bc1", "bc3", "bc4", "bc5", "astc4x4", "astc5x5", "astc6x6",
                         "astc8x8", "astc10x10", "astc12x12", "rgba8", "rgba16f", "palette8"},
             .mobile_default = "astc4x4"},
            {.key = "quality",
             .type = kChoice,
             .description = "How hard BC7 and ASTC try",
             .default_value = "default",
             .choices = {"default", "best"}},
            {.key = "usage",
             .type = kChoice,
             .description = "What the pixels mean",
             .unset = "By its use and name",
             .see = "textures.md#mips",
             .choices = {"color", "data", "normal"}},
            {.key = "mips",
             .type = kBoolean,
             .description = "Whether it gets its full chain of smaller levels",
             .default_value = "true"},
            {.key = "max-size",
             .type = kInteger,
             .description = "The longest side in pixels, to which a larger picture is halved",
             .unset = "No limit",
             .least = 1,
             .most = kMaxTextureSide},
            {.key = "wrap", .type = kBoolean, .description = "Whether the picture tiles"},
            {.key = "alpha-test",
             .type = kAmount,
             .description = "The alpha from which a cut-out is drawn",
             .most = 1},
            {.key = "bleed",
             .type = kBoolean,
             .description = "Whether clear pixels get the nearest visible colour"},
            {.key = "premultiply",
             .type = kBoolean,
             .description = "Whether colour is multiplied by alpha"},
            {.key = "words",
             .type = kBoolean,
             .description = "Whether each language needs a picture of its own"}};
}

std::vector<SettingSpec> sprite_settings() {
    return {{.key = "atlas", .type = kName, .description = "The atlas that holds the picture"},
            {.key = "trim",
             .type = kBoolean,
             .description = "Whether an atlas leaves out the clear border",
             .default_value = "true"},
            {.key = "padding",
             .type = kInteger,
             .description = "The pixels around each sprite in an atlas",
             .default_value = "2",
             .most = 256},
            {.key = "hot-spot",
             .type = kHotSpot,
             .description = "The point at which a sprite is drawn",
             .unset = "`center`"},
            {.key = "frames",
             .type = kBoolean,
             .description = "Whether numbered pictures are the frames of an animation"},
            {.key = "duration",
             .type = kAmount,
             .description = "The seconds that a frame shows",
             .default_value = "0.1",
             .most = 3600},
            {.key = "flip",
             .type = kChoice,
             .description = "How a frame is mirrored",
             .unset = "`none`",
             .choices = {"none", "x", "y", "both"}}};
}

ConverterSpec make_spec() {
    ConverterSpec spec{.name = "texture",
                       .summary = "Converts pictures to textures and sprites",
                       .owners = "Artists",
                       .extensions = {"tga", "png", "iff", "psd", "pic", "jpg", "jpeg", "tif",
                                      "tiff", "bmp", "exr", "hdr"},
                       .modules = {"kiln-oiio.so"},
                       .rule_settings = pixel_settings(),
                       .used_kind = Kind::kTexture,
                       .plain_use = "color",
                       .companion_mark = ".mip"};
    std::ranges::move(sprite_settings(), std::back_inserter(spec.rule_settings));
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

const ConverterSpec& texture_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
