#include "pipeline/kinds/texture/encoding.h"

#include <utility>

#include "formats/pixels/palette.h"
#include "formats/pixels/pixels.h"
#include "pipeline/kinds/texture/bands.h"
#include "pipeline/kinds/texture/clear_pixels.h"
#include "pipeline/kinds/texture/coverage.h"
#include "pipeline/kinds/texture/mips.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;

/// The number of halvings that bring an image within the maximum size.
std::size_t first_level(std::uint32_t longest_side, const TextureSettings& settings) {
    std::size_t level = 0;
    while (settings.max_size > 0 && longest_side >> level > settings.max_size) {
        ++level;
    }
    return level;
}

template <class P>
std::vector<BasicImage<P>> make_levels(Levels<P> given, const TextureSettings& settings,
                                       int threads) {
    BasicImage<P>& top = given.at(0);
    const std::size_t first = first_level(std::max(top.width, top.height), settings);
    const Filter filter{settings.usage, settings.wraps, threads};
    std::vector<BasicImage<P>> levels =
        settings.mips ? make_mips(top, filter) : make_mips(top, filter, first);
    if (settings.alpha_test > 0) {
        const double coverage = coverage_of(top, settings.alpha_test);
        for (BasicImage<P>& level : levels) {
            keep_coverage(level, settings.alpha_test, coverage);
        }
    }
    levels.emplace(levels.begin());
    for (auto& [number, image] : given) {
        if (number < levels.size()) {
            levels[number] = std::move(image);
        }
    }
    levels.erase(levels.begin(), levels.begin() + static_cast<std::ptrdiff_t>(first));
    for (BasicImage<P>& level : levels) {
        if (settings.premultiplies) {
            premultiply(level, settings.usage);
        } else if (settings.bleeds) {
            bleed(level);
        }
    }
    return levels;
}

template <class P>
EncodedTexture start_texture(const BasicImage<P>& top, const TextureSettings& settings) {
    return {.header = {.width = top.width,
                       .height = top.height,
                       .format = settings.format,
                       .usage = settings.usage,
                       .alpha_test = settings.alpha_test,
                       .wraps = static_cast<std::uint8_t>(settings.wraps),
                       .is_premultiplied = static_cast<std::uint8_t>(settings.premultiplies)}};
}

Buffer encode_level(const formats::Image& level, const formats::Encoding& encoding, int threads) {
    Buffer bytes(mip_size(encoding.format, level.width, level.height));
    const auto encode_band = [&](std::uint32_t top, std::uint32_t end) {
        const auto into =
            std::span(bytes).subspan(mip_size(encoding.format, level.width, top),
                                     mip_size(encoding.format, level.width, end - top));
        formats::encode_band(formats::band_of(level, top, end - top), encoding, into);
    };
    for_each_band(level.width, level.height, block_shape(encoding.format).side, threads,
                  encode_band);
    return bytes;
}

}  // namespace

EncodedTexture encode_texture(Levels<formats::Pixel> given, const TextureSettings& settings,
                              int threads) {
    if (settings.format == PixelFormat::kRgba16f) {
        Levels<formats::FloatPixel> floats;
        for (const auto& [number, image] : given) {
            floats[number] = to_floats(image, settings.usage);
        }
        return encode_texture(std::move(floats), settings, threads);
    }
    std::vector<formats::Image> levels = make_levels(std::move(given), settings, threads);
    EncodedTexture texture = start_texture(levels[0], settings);
    if (settings.format == PixelFormat::kPalette8) {
        texture.palette = formats::make_palette(levels);
    }
    const formats::Encoding encoding{settings.format, settings.usage, settings.quality,
                                     texture.palette};
    for (formats::Image& level : levels) {
        texture.mips.push_back(encode_level(std::exchange(level, {}), encoding, threads));
    }
    return texture;
}

EncodedTexture encode_texture(Levels<formats::FloatPixel> given, const TextureSettings& settings,
                              int threads) {
    std::vector<formats::FloatImage> levels = make_levels(std::move(given), settings, threads);
    EncodedTexture texture = start_texture(levels[0], settings);
    for (formats::FloatImage& level : levels) {
        texture.mips.push_back(formats::encode_halves(std::exchange(level, {})));
    }
    return texture;
}

std::uint64_t memory_for(std::size_t pixel_count, PixelFormat format) {
    // As measured: the image, its mips before and after rounding, and what they are encoded as.
    const std::uint64_t bytes_a_pixel = format == PixelFormat::kRgba16f ? 32 : 11;
    return pixel_count * bytes_a_pixel;
}

}  // namespace kiln::pipeline
