#pragma once

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/encoding.h"

namespace kiln::pipeline {

/// No rule can set this. It gives each texture's top level as it is just before it is compressed.
inline constexpr const char* kUncompressedKey = "uncompressed";

template <class P>
void add_texture(std::string name, Levels<P> levels, TextureSettings settings,
                 Conversion& conversion) {
    if (conversion.options().flag(kUncompressedKey)) {
        settings.format = PixelFormat::kRgba8;
        settings.mips = false;
    }
    conversion.add(formats::texture_entry(
        std::move(name), encode_texture(std::move(levels), settings, conversion.threads())));
}

}  // namespace kiln::pipeline
