#include "pipeline/kinds/scene/materials/image_traits.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/texture/image_file.h"
#include "pipeline/kinds/texture/map_pixels.h"

namespace kiln::pipeline {
namespace {

using formats::Image;
using formats::Pixel;

/// Returns whether under a fifth of the visible pixels are translucent. That holds for a leaf with
/// a smooth outline, and not for glass or smoke.
bool has_hard_edges(const Image& image, std::uint8_t Pixel::* channel) {
    const auto seen = std::ranges::count_if(image.pixels, [](int it) { return it >= 16; }, channel);
    const auto solid =
        std::ranges::count_if(image.pixels, [](int it) { return it >= 240; }, channel);
    return (seen - solid) * 5 < seen;
}

}  // namespace

std::optional<ImageTraits> read_image_traits(Bytes file) {
    try {
        // As normals, the values stay as they are stored, and those of two channels get their Z.
        const Image image = read_image(file, {.usage = TextureUsage::kNormal, .cuts_off = true});
        const bool has_alpha = !is_opaque(image);
        return ImageTraits{
            .has_alpha = has_alpha,
            .is_cut_out = has_hard_edges(image, has_alpha ? &Pixel::alpha : &Pixel::red),
            .is_normal_map = holds_normals(image, NormalHint::kStrong)};
    } catch (const formats::FormatError&) {
        return std::nullopt;
    }
}

}  // namespace kiln::pipeline
