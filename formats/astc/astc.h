// ASTC, through Arm's astcenc. Any number of threads may call these.
#pragma once

#include "formats/image/image.h"

namespace kiln::formats::astc {

/// In `kHdr`, colors may be above 1, and alpha may not.
enum class Profile { kSrgb, kLinear, kHdr };

struct Style {
    unsigned block_side = 4;
    Profile profile = Profile::kSrgb;
    Quality quality = Quality::kDefault;

    friend auto operator<=>(const Style&, const Style&) = default;
};

/// Compresses the band into `into`, which must have 16 bytes for each block.
void encode(const Band& band, const Style& style, std::span<std::byte> into);

/// Compresses floats likewise, in the HDR profile. A negative value or NaN counts as 0, a color
/// over 65,504 as 65,504, and an alpha over 1 as 1.
void encode(const FloatBand& band, const Style& style, std::span<std::byte> into);

/// Decompresses the blocks into `image`, which must have its size already.
void decode(Bytes blocks, const Style& style, Image& image);
void decode(Bytes blocks, const Style& style, FloatImage& image);

}  // namespace kiln::formats::astc
