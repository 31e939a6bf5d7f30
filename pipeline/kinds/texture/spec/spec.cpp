#include "pipeline/kinds/texture/spec/spec.h"

#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

const ConverterSpec& texture_spec() {
    using namespace texture_settings;
    static const ConverterSpec kSpec{
        .name = "texture",
        .summary = "Converts images to textures and sprites",
        .owners = "Artists",
        .extensions = {"tga", "png", "iff", "psd", "pic", "jpg", "jpeg", "tif", "tiff", "bmp",
                       "exr", "hdr"},
        .modules = {"kiln-oiio.so"},
        .rule_settings = {kFormat, kQuality, kUsage, kMips, kMaxSize, kWrap, kAlphaTest, kBleed,
                          kPremultiply, kWords, kAtlas, kTrim, kPadding, kHotSpot, kFrames,
                          kDuration, kFlip, project_settings::kCompress},
        .hidden_settings = {kUncompressed},
        .used_kind = Kind::kTexture,
        .plain_use = "color",
        .companion_mark = ".mip"};
    return kSpec;
}

}  // namespace kiln::pipeline
