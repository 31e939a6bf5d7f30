#include "pipeline/kinds/texture/texel.h"

namespace kiln::pipeline {

TexelCodec::TexelCodec(TextureUsage usage) {
    const auto value_of = [&](double byte) {
        return static_cast<float>(
            usage == TextureUsage::kColor ? formats::srgb_to_linear(byte / 255) : byte / 255);
    };
    for (int byte = 0; byte < 256; ++byte) {
        color_[byte] = value_of(byte);
        number_[byte] = static_cast<float>(byte) / 255;
        limits_[byte] = value_of(byte + 0.5);
    }
    std::uint8_t byte = 0;
    for (int step = 0; step <= kSteps; ++step) {
        if (limits_[byte] <= static_cast<float>(step) / kSteps) {
            ++byte;
        }
        starts_[step] = byte;
    }
}

const TexelCodec& codec_for(TextureUsage usage) {
    static const TexelCodec kColor(TextureUsage::kColor);
    static const TexelCodec kNumbers(TextureUsage::kData);
    return usage == TextureUsage::kColor ? kColor : kNumbers;
}

formats::FloatImage to_floats(const formats::Image& image, TextureUsage usage) {
    auto floats = formats::make_image<formats::FloatPixel>(image.width, image.height);
    const TexelCodec& codec = codec_for(usage);
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        TexelCodec::write(codec.read(image.pixels[at]), floats.pixels[at]);
    }
    return floats;
}

}  // namespace kiln::pipeline
