#include "pipeline/kinds/texture/encoding.h"

#include <algorithm>
#include <utility>

#include "formats/pack/piecewise.h"
#include "formats/pixels/palette.h"
#include "formats/pixels/pixels.h"
#include "pipeline/kinds/texture/bands.h"
#include "pipeline/kinds/texture/clear_pixels.h"
#include "pipeline/kinds/texture/coverage.h"
#include "pipeline/kinds/texture/mips.h"
#include "pipeline/os/spent_memory.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;

/// Adds the mips up to `last` that are not given.
template <class P>
void fill_in_mips(Levels<P>& levels, const TextureSettings& settings, const Filter& filter,
                  std::size_t last) {
    if (std::cmp_greater(std::distance(levels.begin(), levels.upper_bound(last)), last)) {
        return;
    }
    const BasicImage<P>& top = levels.at(0);
    const double coverage = settings.alpha_test > 0 ? coverage_of(top, settings.alpha_test) : 0;
    std::size_t number = 0;
    for (BasicImage<P>& mip : make_mips(top, filter, last)) {
        if (settings.alpha_test > 0) {
            keep_coverage(mip, settings.alpha_test, coverage);
        }
        levels.try_emplace(++number, std::move(mip));
    }
}

/// Returns the levels from the first that fits the maximum size up to `last`, and at least that
/// one.
template <class P>
std::vector<BasicImage<P>> make_levels(Levels<P> given, const TextureSettings& settings,
                                       const Filter& filter, std::size_t last) {
    const std::size_t first = settings.halvings_for(extent_of(given.at(0)));
    last = std::max(first, last);
    fill_in_mips(given, settings, filter, last);
    std::vector<BasicImage<P>> levels;
    for (std::size_t number = first; number <= last; ++number) {
        BasicImage<P>& level = levels.emplace_back(std::move(given.at(number)));
        if (settings.premultiplies) {
            premultiply(level, settings.usage);
        } else if (settings.bleeds) {
            bleed(level);
        }
    }
    return levels;
}

void encode_rows(const formats::Image& level, std::uint32_t top, std::uint32_t height,
                 const formats::Encoding& encoding, std::span<std::byte> into) {
    formats::encode_band(formats::band_of(level, top, height), encoding, into);
}

void encode_rows(const HalfImage& level, std::uint32_t top, std::uint32_t height,
                 const formats::Encoding& encoding, std::span<std::byte> into) {
    const auto halves =
        std::span(level.pixels)
            .subspan(std::size_t{top} * level.width, std::size_t{height} * level.width);
    std::vector<formats::FloatPixel> floats(halves.size());
    for (std::size_t at = 0; at < halves.size(); ++at) {
        TexelCodec::write(TexelCodec::read(halves[at]), floats[at]);
    }
    formats::encode_band(formats::FloatBand{level.width, height, floats}, encoding, into);
}

template <class P>
void append_level(BasicImage<P> level, const formats::Encoding& encoding, int threads,
                  Buffer& mip) {
    if (encoding.format == PixelFormat::kRgba16f || encoding.format == PixelFormat::kRgba8) {
        formats::append_in_pieces(mip, level.bytes(), os::release_spent);
        return;
    }
    const auto size_of = [&](std::uint32_t rows) {
        return mip_size(encoding.format, level.width, rows);
    };
    const std::size_t start = mip.size();
    mip.resize(start + size_of(level.height));
    const auto encode_band = [&](std::uint32_t top, std::uint32_t end) {
        encode_rows(level, top, end - top, encoding,
                    std::span(mip).subspan(start + size_of(top), size_of(end - top)));
    };
    for_each_band(level.width, level.height, block_shape(encoding.format).side, threads,
                  encode_band);
}

}  // namespace

template <class P>
EncodedTexture encode_texture(Layers<P> layers, PixelFormat format, const TextureSettings& settings,
                              std::span<const Grid> tiles, int threads) {
    const Extent size = extent_of(layers);
    const std::vector<MipBounds> bounds =
        tiles.empty() ? std::vector<MipBounds>() : bounds_of_cells(size, tiles);
    const Filter filter{settings.usage, settings.wraps, threads, bounds};
    std::size_t last = tiles.empty() ? last_mip_of(size) : bounds.size();
    if (settings.shape == TextureShape::kCube) {
        last = layers[0].rbegin()->first;
    }
    // This holds the levels of the first layer, then those of the second, and so on.
    std::vector<BasicImage<P>> images;
    for (Levels<P>& layer : layers) {
        std::ranges::move(make_levels(std::move(layer), settings, filter, settings.mips ? last : 0),
                          std::back_inserter(images));
    }
    EncodedTexture texture{texture_header(extent_of(images[0]), layers.size(), format, settings)};
    if constexpr (std::is_same_v<P, formats::Pixel>) {
        if (format == PixelFormat::kPalette8) {
            texture.palette = formats::make_palette(images);
        }
    }
    const formats::Encoding encoding{format, settings.usage, settings.quality, texture.palette};
    texture.mips.resize(images.size() / layers.size());
    for (std::size_t index = 0; index < images.size(); ++index) {
        Buffer& mip = texture.mips[index % texture.mips.size()];
        mip.reserve(mip_size(format, images[index].width, images[index].height) * layers.size());
        append_level(std::exchange(images[index], {}), encoding, threads, mip);
    }
    return texture;
}

template EncodedTexture encode_texture(Layers<formats::Pixel>, PixelFormat, const TextureSettings&,
                                       std::span<const Grid>, int);
template EncodedTexture encode_texture(Layers<HalfPixel>, PixelFormat, const TextureSettings&,
                                       std::span<const Grid>, int);

layout::TextureHeader texture_header(Extent size, std::size_t layer_count, PixelFormat format,
                                     const TextureSettings& settings) {
    return {.width = size.width,
            .height = size.height,
            .format = format,
            .usage = settings.usage,
            .alpha_test = settings.alpha_test,
            .wraps = static_cast<std::uint8_t>(settings.wraps),
            .is_premultiplied = static_cast<std::uint8_t>(settings.premultiplies),
            .shape = settings.shape,
            .is_prefiltered = static_cast<std::uint8_t>(settings.shape == TextureShape::kCube &&
                                                        settings.prefilters),
            .layer_count = static_cast<std::uint16_t>(layer_count)};
}

std::uint64_t memory_for(std::size_t pixel_count, PixelFormat format) {
    // These were measured. They cover the image, its mips as floats and as pixels, and the encoded
    // bytes.
    const std::uint64_t bytes_per_pixel = is_hdr(format) ? 32 : 11;
    return pixel_count * bytes_per_pixel;
}

}  // namespace kiln::pipeline
