#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/image/image.h"
#include "kiln/layout/texture.h"
#include "pipeline/kinds/texture/grid.h"
#include "pipeline/kinds/texture/image_uses.h"
#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// All that decides how an image becomes a texture. The images of one texture must agree in these.
struct TextureSettings {
    formats::Quality quality = formats::Quality::kDefault;
    std::optional<PixelFormat> format;  ///< It is empty for `auto`.
    texture_settings::FormatFamily family = texture_settings::FormatFamily::kBc;
    TextureUsage usage = TextureUsage::kColor;
    TextureShape shape = TextureShape::kFlat;
    std::uint32_t max_size = 0;  ///< It is 0 for no limit.
    float alpha_test = 0;        ///< It is 0 for no test.
    bool mips = true;
    bool wraps = false;
    bool bleeds = false;
    bool premultiplies = false;
    bool prefilters = false;
    bool has_harmonics = false;

    /// Returns whether a rule names a format that holds values above 1.
    bool names_hdr() const { return format && is_hdr(*format); }

    /// Returns the number of halvings that bring an image within the maximum size.
    std::size_t halvings_for(Extent image) const;

    /// Returns the size of an image after those halvings.
    Extent limited(Extent image) const;

    friend bool operator==(const TextureSettings&, const TextureSettings&) = default;
};

/// Returns the settings that a step's rules and its image's uses give.
TextureSettings read_texture_settings(const Options& options, const ImageUses& uses);

/// Returns the key of a setting in which the two differ, or an empty text.
std::string_view first_difference(const TextureSettings& a, const TextureSettings& b);

/// Returns the grid by which a rule cuts the image, if there is one.
std::optional<Grid> read_grid(const Options& options);

}  // namespace kiln::pipeline
