#pragma once

#include <cstdint>
#include <span>

#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/grid.h"
#include "pipeline/kinds/texture/layers.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// Makes the mipmaps that are not given, and encodes all levels in `format`, which must be an HDR
/// format exactly when `P` is `HalfPixel`. The cells of `tiles` stay apart in every level.
template <class P>
EncodedTexture encode_texture(Layers<P> layers, PixelFormat format, const TextureSettings& settings,
                              std::span<const Grid> tiles, int threads);

/// Returns the header of a texture whose level 0 has this size.
layout::TextureHeader texture_header(Extent size, std::size_t layer_count, PixelFormat format,
                                     const TextureSettings& settings);

/// Returns whether a format stores alpha.
constexpr bool keeps_alpha(PixelFormat format) {
    return format != PixelFormat::kBc1 && format != PixelFormat::kBc4 &&
           format != PixelFormat::kBc5 && format != PixelFormat::kBc6h;
}

/// Returns the most memory that reading and encoding an image takes.
std::uint64_t memory_for(std::size_t pixel_count, PixelFormat format);

}  // namespace kiln::pipeline
