// What `format = "auto"` means for an image.
#pragma once

#include <optional>
#include <string>

#include "pipeline/kinds/texture/layers.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

struct FormatChoice {
    PixelFormat format = PixelFormat::kRgba8;
    std::string reason;  ///< The report shows this sentence.

    /// Whether the image is stretched to `aligned_size`.
    bool stretches = false;
};

/// What a texture's users need of its pixels.
enum class Fidelity {
    kLooks,   ///< It must look like the image.
    kSize,    ///< Its texels must also be the image's pixels, as a sprite's must.
    kPixels,  ///< They must also have the same values, since a map shows them.
};

inline constexpr const char* kShownByMap = "A map shows it, pixel for pixel";

/// Returns whether both sides are multiples of 4, without which Direct3D and WebGPU refuse a
/// texture of 4×4 blocks.
constexpr bool is_aligned(Extent size) { return size.width % 4 == 0 && size.height % 4 == 0; }

/// Returns the next size that is aligned, or the one before that if `max-size` forbids it.
Extent aligned_size(Extent size, const TextureSettings& settings);

/// Returns the format that `auto` gives an ordinary image.
PixelFormat usual_format(const TextureSettings& settings);

/// Returns a sentence that says how that format would visibly harm the image, or an empty text.
std::string harm_of_blocks(const formats::Image& image, const TextureSettings& settings);

/// Returns whether 8 bits can hold all the values, which then lie between 0 and 1.
bool fits_in_bytes(const Layers<HalfPixel>& layers);

/// Chooses the format of an image that 8 bits can hold.
FormatChoice choose_format(const Layers<formats::Pixel>& layers, const TextureSettings& settings,
                           Fidelity fidelity);

/// Chooses the format of an image that has values outside 0 to 1.
FormatChoice choose_format(const Layers<HalfPixel>& layers, const TextureSettings& settings,
                           Fidelity fidelity);

}  // namespace kiln::pipeline
