#pragma once

#include <map>

#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// By their numbers: 0, and any levels that an artist painted, each of its right size.
template <class P>
using Levels = std::map<std::size_t, formats::Picture<P>>;

/// Makes the other levels and encodes them all. Floats are only for `kRgba16f`.
formats::EncodedTexture encode_texture(Levels<formats::Pixel> given,
                                       const TextureSettings& settings, int threads);
formats::EncodedTexture encode_texture(Levels<formats::FloatPixel> given,
                                       const TextureSettings& settings, int threads);

constexpr bool keeps_alpha(PixelFormat format) {
    return format != PixelFormat::kBc1 && format != PixelFormat::kBc4 &&
           format != PixelFormat::kBc5;
}

/// The most memory that reading and encoding a picture takes.
std::uint64_t memory_for(std::size_t pixel_count, PixelFormat format);

}  // namespace kiln::pipeline
