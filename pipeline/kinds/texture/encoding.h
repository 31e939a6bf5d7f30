#pragma once

#include <map>

#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// A texture's levels by their numbers: level 0, and any mips that an artist painted.
template <class P>
using Levels = std::map<std::size_t, formats::BasicImage<P>>;

/// Makes the missing mipmaps, and encodes all levels. Floats are only for `kRgba16f`.
EncodedTexture encode_texture(Levels<formats::Pixel> given, const TextureSettings& settings,
                              int threads);
EncodedTexture encode_texture(Levels<formats::FloatPixel> given, const TextureSettings& settings,
                              int threads);

/// Returns whether a format stores alpha.
constexpr bool keeps_alpha(PixelFormat format) {
    return format != PixelFormat::kBc1 && format != PixelFormat::kBc4 &&
           format != PixelFormat::kBc5;
}

/// Returns the most memory that reading and encoding an image takes.
std::uint64_t memory_for(std::size_t pixel_count, PixelFormat format);

}  // namespace kiln::pipeline
