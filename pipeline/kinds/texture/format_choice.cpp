#include "pipeline/kinds/texture/format_choice.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/kinds/texture/block_loss.h"
#include "pipeline/kinds/texture/clear_pixels.h"
#include "pipeline/kinds/texture/texel.h"

namespace kiln::pipeline {
namespace {

using formats::Image;
using formats::Pixel;
using texture_settings::FormatFamily;

// The smaller an image is, the less its compression saves, and the more each pixel of it counts.
constexpr std::size_t kSmallArea = std::size_t{128} * 128;
constexpr std::size_t kMediumArea = std::size_t{256} * 256;
constexpr std::size_t kSpriteArea = std::size_t{512} * 512;

// Photos and painted textures stay under a third of each of these shares, and sheets of pixel art
// are above them.
constexpr double kMostVisibleShare = 0.01;
constexpr double kMostFlatShare = 0.015;
constexpr double kMostHardEdges = 0.015;

/// Nobody sees so small an error, even in magnified pixel art.
constexpr int kUnseenError = 4;

/// This is all the blocks of 2,048×2,048 pixels.
constexpr std::size_t kMostBlocks = std::size_t{512} * 512;

/// A float that was meant to be 0 or 1 may be off by this much.
constexpr float kRoundingSlack = 0.002F;

constexpr std::string_view kUnaligned = "Its sides are not multiples of 4";

/// Returns all blocks of a small image, and so few of a large one that measuring them costs next to
/// nothing.
Image sample_of(const Image& image) {
    constexpr std::size_t kSampleBlocks = 384;
    return sample_blocks(image, image.pixels.size() <= kSmallArea ? kMostBlocks : kSampleBlocks);
}

/// The sample of a photo already has too many colors, so the rest is not read.
bool is_pixel_art(const Image& image, const Image& sample) {
    return has_few_colors(sample, true) &&
           has_few_colors(image, image.pixels.size() <= kMediumArea);
}

constexpr const char* kLookupTable = "It has the shape of a color lookup table";

/// A table of N×N×N colors is saved as N squares of N×N in a row or a column.
bool is_lookup_table(Extent size) {
    constexpr std::uint32_t kLeastSide = 8;
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    return shorter >= kLeastSide && longer == shorter * shorter;
}

/// Returns whether the image is a strip of squares, as the frames of an animation are.
bool is_strip(Extent size) {
    constexpr std::uint32_t kLeastSquares = 4;
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    return longer % shorter == 0 && longer / shorter >= kLeastSquares;
}

/// Returns why an image of this size can be neither compressed as it is nor stretched, or an empty
/// text.
std::string harm_of_size(Extent size, Fidelity fidelity) {
    if (is_aligned(size)) {
        return "";
    }
    if (fidelity != Fidelity::kLooks) {
        return fmt::format("{}, and its sprites or mips need that size", kUnaligned);
    }
    if (size.area() <= kSmallArea || std::min(size.width, size.height) < 16) {
        return fmt::format("{}, and it is too small to stretch", kUnaligned);
    }
    if (is_strip(size)) {
        return fmt::format("{}, and stretching would mix its squares", kUnaligned);
    }
    return "";
}

/// A 2D game draws such images texel for pixel, so stretching them would blur them twice.
std::string harm_of_stretching(const Image& image, Extent size, TextureUsage usage) {
    if (is_aligned(size) || usage != TextureUsage::kColor) {
        return "";
    }
    const Image sample = sample_of(image);
    const bool is_cut_out =
        has_transparency(image) && (size.area() <= kSpriteArea || has_separate_parts(image));
    const bool is_crisp =
        is_pixel_art(image, sample) || share_of_hard_edges(sample) > kMostHardEdges;
    return is_cut_out || is_crisp
               ? fmt::format("{}, and stretching would blur its edges", kUnaligned)
               : "";
}

FormatChoice compressed(PixelFormat format, std::string_view reason, Extent size) {
    if (is_aligned(size)) {
        return {format, std::string(reason)};
    }
    return {format, fmt::format("{}. It is stretched to sides that are multiples of 4", reason),
            true};
}

struct Range {
    float least = 0;
    float most = 0;
};

Range range_of(const Layers<HalfPixel>& layers) {
    Texel least{};
    Texel most{};
    for (const Levels<HalfPixel>& levels : layers) {
        for (const HalfPixel& pixel : levels.at(0).pixels) {
            const Texel texel = TexelCodec::read(pixel);
            least = lesser(texel, least);
            most = greater(texel, most);
        }
    }
    return {std::min({least[0], least[1], least[2], least[3]}),
            std::max({most[0], most[1], most[2], most[3]})};
}

}  // namespace

Extent aligned_size(Extent size, const TextureSettings& settings) {
    const auto aligned = [&](std::uint32_t side) {
        const std::uint32_t next = (side + 3) / 4 * 4;
        return settings.max_size > 0 && next > settings.max_size ? next - 4 : next;
    };
    return {aligned(size.width), aligned(size.height)};
}

PixelFormat usual_format(const TextureSettings& settings) {
    return settings.family == FormatFamily::kAstc ? PixelFormat::kAstc4x4 : PixelFormat::kBc7;
}

std::string harm_of_blocks(const Image& image, const TextureSettings& settings) {
    const std::size_t area = image.pixels.size();
    // Lighting hides the errors of a large map of normals or of other data.
    if (settings.usage != TextureUsage::kColor && area > kSmallArea) {
        return "";
    }
    const Image sample = sample_of(image);
    const bool is_few_colors = is_pixel_art(image, sample);
    const formats::Encoding encoding{usual_format(settings), settings.usage, settings.quality};
    const BlockLoss loss =
        measure_loss(is_few_colors ? sample_blocks(image, kMostBlocks) : sample, encoding);
    const std::string_view format = describe(encoding.format);
    if (is_few_colors && loss.worst > kUnseenError) {
        return fmt::format("It has few colors, which {} would change by up to {} of 255", format,
                           loss.worst);
    }
    if (area <= kSmallArea && loss.worst > kVisibleError) {
        return fmt::format("It is small, and {} would change pixels by up to {} of 255", format,
                           loss.worst);
    }
    if (area <= kMediumArea && loss.visible_share > kMostVisibleShare) {
        return fmt::format("{} would change {:.0f}% of its pixels by more than {} of 255", format,
                           loss.visible_share * 100, kVisibleError);
    }
    if (loss.flat_share > kMostFlatShare && loss.visible_share > kMostVisibleShare) {
        return fmt::format("It has crisp areas of one color, which {} would blotch", format);
    }
    return "";
}

bool fits_in_bytes(const Layers<HalfPixel>& layers) {
    const Range range = range_of(layers);
    return range.least >= -kRoundingSlack && range.most <= 1 + kRoundingSlack;
}

FormatChoice choose_format(const Layers<Pixel>& layers, const TextureSettings& settings,
                           Fidelity fidelity) {
    if (fidelity == Fidelity::kPixels) {
        return {PixelFormat::kRgba8, kShownByMap};
    }
    if (is_lookup_table(extent_of(layers))) {
        return {PixelFormat::kRgba8, kLookupTable};
    }
    const Extent size = settings.limited(extent_of(layers));
    if (const std::string harm = harm_of_size(size, fidelity); !harm.empty()) {
        return {PixelFormat::kRgba8, harm};
    }
    for (const Levels<Pixel>& levels : layers) {
        std::string harm = harm_of_stretching(levels.at(0), size, settings.usage);
        if (harm.empty()) {
            harm = harm_of_blocks(levels.at(0), settings);
        }
        if (!harm.empty()) {
            return {PixelFormat::kRgba8, harm};
        }
    }
    return compressed(usual_format(settings), "Compression does it no visible harm", size);
}

FormatChoice choose_format(const Layers<HalfPixel>& layers, const TextureSettings& settings,
                           Fidelity fidelity) {
    const bool is_astc = settings.family == FormatFamily::kAstc;
    const Extent size = settings.limited(extent_of(layers));
    if (settings.usage != TextureUsage::kColor) {
        return {PixelFormat::kRgba16f, "It is data with values outside 0 to 1"};
    }
    if (is_lookup_table(extent_of(layers))) {
        return {PixelFormat::kRgba16f, kLookupTable};
    }
    // Filters leave a panorama or a light map with a few values just below 0, which mean black.
    if (const Range range = range_of(layers); -range.least > range.most / 16) {
        return {PixelFormat::kRgba16f, "It has negative values, which no block format holds"};
    }
    if (!is_astc && has_transparency(layers)) {
        return {PixelFormat::kRgba16f, "It has values above 1, and transparency, which bc6h lacks"};
    }
    if (const std::string harm = harm_of_size(size, fidelity); !harm.empty()) {
        return {PixelFormat::kRgba16f, harm};
    }
    return compressed(is_astc ? PixelFormat::kAstc4x4Hdr : PixelFormat::kBc6h,
                      "It has values outside 0 to 1", size);
}

}  // namespace kiln::pipeline
