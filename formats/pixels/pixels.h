// Encodes images in each `PixelFormat`, and decodes them.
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

/// Block formats that a DDS or KTX2 file may hold, and a pack may not.
enum class ForeignFormat { kBc2, kBc4Signed, kBc5Signed, kBc6hSigned };

/// Encodes a band into `into`, in any format that is not HDR. The bytes are the same however the
/// image is cut into bands, as long as no block is split.
void encode_band(const Band& band, const Encoding& encoding, std::span<std::byte> into);

/// Encodes floats likewise, in any HDR format. NaN becomes 0, and a value beyond ±65,504, such as
/// infinity, becomes that limit. Only `kRgba16f` keeps negative values; the others make them 0.
/// BC6H keeps no alpha, and ASTC keeps it between 0 and 1.
void encode_band(const FloatBand& band, const Encoding& encoding, std::span<std::byte> into);

/// Returns the pixels as a GPU samples them: a missing color is 0, and a missing alpha is 255.
/// Floats are clamped to between 0 and 1, and their color is converted to sRGB.
Image decode_pixels(const Mip& mip, const Encoding& encoding);

/// Decodes a foreign format likewise. Signed BC4 and BC5 map the values from -1 to 1 to those from
/// 0 to 255, as a normal map stores them. The mipmap must have all its blocks.
Image decode_pixels(const Mip& mip, ForeignFormat format);

/// Returns the values that an HDR format stores. A missing alpha is 1.
FloatImage decode_floats(const Mip& mip, const Encoding& encoding);

/// Returns the values that `kBc6hSigned` stores, which is the only foreign format with floats.
FloatImage decode_floats(const Mip& mip, ForeignFormat format);

/// Decodes one mipmap of one layer of a packed texture, as `decode_pixels` does.
Image decode_level(const Texture& texture, std::size_t level, std::size_t layer = 0);

}  // namespace kiln::formats
