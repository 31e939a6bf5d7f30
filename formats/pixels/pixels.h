// Between images and each `PixelFormat`.
#pragma once

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"
#include "kiln/texture.h"

namespace kiln::formats {

struct Encoding {
    PixelFormat format = PixelFormat::kRgba8;
    TextureUsage usage = TextureUsage::kColor;
    Quality quality = Quality::kDefault;
    std::span<const Pixel> palette;
};

/// Encodes a band into `into`, in any format but `kRgba16f`. The bytes are the same however the
/// image is cut into bands, as long as no block is split.
void encode_band(const Band& band, const Encoding& encoding, std::span<std::byte> into);

/// Encodes the image as `kRgba16f`. Values that are too large become the largest half float.
Buffer encode_halves(const FloatImage& image);

/// Returns the pixels as a GPU samples them: a missing color is 0, and a missing alpha is 255.
/// Floats are clamped to between 0 and 1, and their color is converted to sRGB.
Image decode_pixels(const Mip& mip, const Encoding& encoding);

/// Decodes one mipmap of a packed texture, as `decode_pixels` does.
Image decode_level(const Texture& texture, std::size_t level);

}  // namespace kiln::formats
