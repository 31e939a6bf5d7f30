#include "formats/pixels/pixels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "formats/astc/astc.h"
#include "formats/bc/decode.h"
#include "formats/bc/encode.h"
#include "formats/bc7/decoder.h"
#include "formats/bc7/encoder.h"
#include "formats/pixels/palette.h"

namespace kiln::formats {
namespace {

using Halves = std::array<std::uint16_t, 4>;

astc::Style astc_style(const Encoding& encoding) {
    return {block_shape(encoding.format).side, encoding.usage == TextureUsage::kColor,
            encoding.quality};
}

Pixel from_halves(Bytes stored, TextureUsage usage) {
    Halves halves;
    std::memcpy(halves.data(), stored.data(), sizeof halves);
    const auto byte = [&](std::size_t channel) {
        const double value = std::fmin(std::fmax(glm::unpackHalf1x16(halves[channel]), 0), 1);
        const bool is_light = channel < 3 && usage == TextureUsage::kColor;
        return static_cast<std::uint8_t>(
            std::lround((is_light ? linear_to_srgb(value) : value) * 255));
    };
    return {byte(0), byte(1), byte(2), byte(3)};
}

Pixel decode_pixel(Bytes stored, const Encoding& encoding) {
    const auto byte = [&](std::size_t at) { return std::to_integer<std::uint8_t>(stored[at]); };
    switch (encoding.format) {
        case PixelFormat::kPalette8: return encoding.palette[byte(0)];
        case PixelFormat::kRgba16f: return from_halves(stored, encoding.usage);
        default: return {byte(0), byte(1), byte(2), byte(3)};
    }
}

void decode_blocks(Bytes blocks, PixelFormat format, Image& image) {
    const std::size_t size = block_shape(format).bytes;
    for (std::uint32_t y = 0; y < image.height; y += 4) {
        for (std::uint32_t x = 0; x < image.width; x += 4, blocks = blocks.subspan(size)) {
            const Bytes block = blocks.first(size);
            place_block(format == PixelFormat::kBc7 ? bc7::decode_block(block)
                                                    : bc::decode_block(block, format),
                        x, y, image);
        }
    }
}

}  // namespace

void encode_band(const Band& band, const Encoding& encoding, std::span<std::byte> into) {
    if (encoding.format == PixelFormat::kRgba8) {
        std::memcpy(into.data(), band.pixels.data(), into.size());
    } else if (encoding.format == PixelFormat::kPalette8) {
        find_in_palette(band.pixels, encoding.palette, into);
    } else if (encoding.format == PixelFormat::kBc7) {
        bc7::encode_blocks(cut_into_blocks(band), encoding.quality, into);
    } else if (is_astc(encoding.format)) {
        astc::encode(band, astc_style(encoding), into);
    } else {
        bc::encode_blocks(cut_into_blocks(band), encoding.format, into);
    }
}

Buffer encode_halves(const FloatImage& image) {
    constexpr float kLargest = 65504;
    const auto half = [&](float it) {
        return glm::packHalf1x16(std::clamp(it, -kLargest, kLargest));
    };
    Buffer bytes;
    bytes.reserve(image.pixels.size() * sizeof(Halves));
    for (const FloatPixel& it : image.pixels) {
        append_value(bytes, Halves{half(it.red), half(it.green), half(it.blue), half(it.alpha)});
    }
    return bytes;
}

Image decode_pixels(const Mip& mip, const Encoding& encoding) {
    Image image = make_image(mip.width, mip.height);
    const BlockShape shape = block_shape(encoding.format);
    if (is_astc(encoding.format)) {
        astc::decode(mip.bytes, astc_style(encoding), image);
    } else if (shape.side > 1) {
        decode_blocks(mip.bytes, encoding.format, image);
    } else {
        for (std::size_t at = 0; at < image.pixels.size(); ++at) {
            image.pixels[at] = decode_pixel(mip.bytes.subspan(at * shape.bytes), encoding);
        }
    }
    return image;
}

Image decode_level(const Texture& texture, std::size_t level) {
    std::vector<Pixel> palette(texture.palette().size());
    std::ranges::transform(texture.palette(), palette.begin(), [](const PaletteColor& it) {
        return Pixel{it[0], it[1], it[2], it[3]};
    });
    return decode_pixels(
        texture.mip(level),
        {.format = texture.format(), .usage = texture.usage(), .palette = palette});
}

}  // namespace kiln::formats
