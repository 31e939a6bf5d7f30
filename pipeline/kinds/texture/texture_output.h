#pragma once

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/encoding.h"
#include "pipeline/kinds/texture/spec/settings.h"

namespace kiln::pipeline {

/// Encodes the levels, and adds them to the conversion as a texture.
template <class P>
void add_texture(std::string name, Levels<P> levels, TextureSettings settings,
                 Conversion& conversion) {
    if (conversion.options().get(texture_settings::kUncompressed)) {
        settings.format = PixelFormat::kRgba8;
        settings.mips = false;
    }
    conversion.add(texture_entry(
        std::move(name), encode_texture(std::move(levels), settings, conversion.threads())));
}

}  // namespace kiln::pipeline
