// Between pictures and each `PixelFormat`.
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

/// For any format but `kRgba16f`. A picture gives the same bytes whole as in bands of whole blocks.
void encode_band(const Band& band, const Encoding& encoding, std::span<std::byte> into);

/// `kRgba16f`. What is too large for it becomes its largest number.
Buffer encode_halves(const FloatImage& image);

/// The pixels as a graphics card samples them: a missing colour is 0, and a missing alpha is 255.
/// Floats are cut off at 0 and 1, and their colour becomes sRGB.
Image decode_pixels(const Mip& mip, const Encoding& encoding);
Image decode_level(const Texture& texture, std::size_t level);

}  // namespace kiln::formats
