#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/entry/texture_entry.h"
#include "pipeline/kinds/texture/format_choice.h"
#include "pipeline/kinds/texture/grid.h"
#include "pipeline/kinds/texture/layers.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// All that a texture is made from, except its pixels.
struct TexturePlan {
    std::string name;
    std::string path;  ///< Messages name this source.
    TextureSettings settings;
    Fidelity fidelity = Fidelity::kLooks;

    /// Whether transparency is an error in a format without alpha. It is not in an atlas, whose
    /// images were checked already, and whose gaps are transparent.
    bool checks_alpha = true;

    /// The cells of these grids stay apart in the mipmaps.
    std::vector<Grid> tiles;

    /// These are set if they are known before the pixels are seen.
    std::optional<FormatChoice> choice;
    std::optional<Extent> source_size;

    /// If there are any, these blocks of a DDS or KTX2 file become level 0.
    Buffer top_blocks;

    std::vector<Vec3> harmonics;
};

/// Chooses the format, encodes the layers, and adds them to the conversion as a texture.
void add_texture(TexturePlan plan, Layers<formats::Pixel> layers, Conversion& conversion);
void add_texture(TexturePlan plan, Layers<HalfPixel> layers, Conversion& conversion);

/// Adds a texture that is already encoded. The plan must have its choice and its source size.
void add_encoded(const TexturePlan& plan, EncodedTexture texture, Conversion& conversion);

/// Throws `FormatError` if an array would have too many layers, which have this size.
void check_layer_count(Extent size, std::size_t layer_count);

/// Reports transparency that the format of a rule cannot hold.
void report_lost_alpha(PixelFormat format, const std::string& path, Conversion& conversion);

}  // namespace kiln::pipeline
