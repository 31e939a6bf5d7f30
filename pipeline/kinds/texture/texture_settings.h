#pragma once

#include <optional>

#include "formats/image/image.h"
#include "kiln/layout/texture.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// All that decides how an image becomes a texture. An atlas's images must agree in these.
struct TextureSettings {
    formats::Quality quality = formats::Quality::kDefault;
    PixelFormat format = PixelFormat::kRgba8;
    TextureUsage usage = TextureUsage::kColor;
    std::uint32_t max_size = 0;  ///< 0 for none.
    float alpha_test = 0;        ///< Likewise.
    bool mips = true;
    bool wraps = false;
    bool bleeds = false;
    bool premultiplies = false;

    friend bool operator==(const TextureSettings&, const TextureSettings&) = default;
};

/// Returns the settings that a step's rules give.
TextureSettings read_texture_settings(const Options& options);

/// Returns the key of a setting in which the two differ, or an empty text.
std::string_view first_difference(const TextureSettings& a, const TextureSettings& b);

/// Returns what a rule or a material says that the pixels mean, if either does.
std::optional<TextureUsage> stated_usage(const Options& options);

}  // namespace kiln::pipeline
