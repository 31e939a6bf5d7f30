// ASTC of low dynamic range, through Arm's astcenc. Any number of threads may call these.
#pragma once

#include "formats/image/image.h"

namespace kiln::formats::astc {

struct Style {
    unsigned block_side = 4;
    bool is_srgb = true;
    Quality quality = Quality::kDefault;

    friend auto operator<=>(const Style&, const Style&) = default;
};

/// Compresses the band into `into`, which must have 16 bytes for each block.
void encode(const Band& band, const Style& style, std::span<std::byte> into);

/// Decompresses the blocks into `image`, which must have its size already.
void decode(Bytes blocks, const Style& style, Image& image);

}  // namespace kiln::formats::astc
