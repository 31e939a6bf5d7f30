#include "pipeline/kinds/texture/image_file.h"

#include <algorithm>
#include <cmath>

#include "formats/bytes/format_error.h"
#include "formats/oiio/oiio_reader.h"
#include "formats/pic/pic.h"
#include "formats/png/png.h"
#include "formats/psd/psd.h"
#include "formats/tga/tga.h"
#include "pipeline/kinds/texture/texel.h"
#include "pipeline/os/allocation_limit.h"
#include "pipeline/os/file.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

using formats::FloatImage;
using formats::FloatPixel;
using formats::Image;
using formats::ImageType;

/// A reader may hold a whole image of 16 channels of floats.
constexpr std::uint64_t kReadersBlockPerPixel = 64;

void to_linear(FloatImage& image) {
    for (FloatPixel& pixel : image.pixels) {
        for (float* channel : {&pixel.red, &pixel.green, &pixel.blue}) {
            *channel = static_cast<float>(formats::srgb_to_linear(*channel));
        }
    }
}

void check_range(const FloatPixel& pixel, bool must_fit_a_byte) {
    for (const float value : {pixel.red, pixel.green, pixel.blue, pixel.alpha}) {
        if (!std::isfinite(value)) {
            throw formats::FormatError(
                "the image has values that are not numbers; paint over them");
        }
        if (must_fit_a_byte && (value < -0.002F || value > 1.002F)) {
            throw formats::FormatError(
                "the image has values outside 0 to 1, which 8 bits cannot hold; give it format "
                "= \"rgba16f\" in a rule, or bring them into that range");
        }
    }
}

/// Where a stored pixel stands in the upright image.
template <class P>
P& place_of(formats::BasicImage<P>& image, int orientation, std::uint32_t x, std::uint32_t y) {
    if (orientation > 4) {
        std::swap(x, y);
    }
    const int turn = (orientation - 1) % 4;
    const bool from_right = turn == 1 || turn == 2;
    const bool from_below = turn >= 2;
    return image.row(from_below ? image.height - 1 - y : y)[from_right ? image.width - 1 - x : x];
}

/// It reads the very bytes that were hashed, and not the source's file again.
template <class P>
formats::BasicImage<P> read_with_oiio(Bytes file, ImageType type, const ImageRequest& request) {
    static auto* const kRead = reinterpret_cast<decltype(&formats::kiln_read_with_oiio)>(
        os::load_function(os::beside_own_program("kiln-oiio.so"), "kiln_read_with_oiio"));
    formats::BasicImage<P> image;
    formats::OiioFacts facts;
    const auto start = [&](const formats::OiioFacts& found) {
        facts = found;
        const std::size_t pixels = std::size_t{facts.width} * facts.height;
        request.announce(pixels);
        os::raise_allocation_limit(pixels * kReadersBlockPerPixel);
        image = facts.orientation > 4 ? formats::make_image<P>(facts.height, facts.width)
                                      : formats::make_image<P>(facts.width, facts.height);
    };
    const auto take = [&](std::uint32_t x, std::uint32_t y, std::span<const FloatPixel> pixels) {
        const TexelCodec& codec =
            codec_for(facts.is_floating ? request.usage : TextureUsage::kData);
        for (const FloatPixel& pixel : pixels) {
            if (facts.is_floating && !request.cuts_off) {
                check_range(pixel, std::is_same_v<P, formats::Pixel>);
            }
            codec.write(TexelCodec::read(pixel), place_of(image, facts.orientation, x++, y));
        }
    };
    const os::MemoryFile copy(file);
    os::with_allocation_limit(os::kReadersBlock + file.size() * os::kReadersBlockPerByte,
                              [&] { kRead({copy.path(), type, start, take}); });
    if constexpr (std::is_same_v<P, FloatPixel>) {
        if (!facts.is_floating && request.usage == TextureUsage::kColor) {
            to_linear(image);
        }
    }
    return image;
}

bool needs_oiio(ImageType type) {
    return type != ImageType::kPng && type != ImageType::kPic && type != ImageType::kPsd &&
           type != ImageType::kTgaOrUnknown;
}

ImageType check_type(Bytes file, const ImageRequest& request) {
    const ImageType type = formats::image_type(file);
    if (type == ImageType::kAmigaIff) {
        throw formats::FormatError(
            "this is an Amiga IFF (ILBM), not a Maya IFF; save it as PNG or TGA");
    }
    if (type == ImageType::kBmp && formats::is_short_bmp_with_alpha(file)) {
        throw formats::FormatError(
            "the alpha of a 16-bit BMP cannot be read; save it with 32 bits, or as PNG");
    }
    if (type == ImageType::kTgaOrUnknown && !formats::may_be_tga(file)) {
        throw formats::FormatError(
            "this is not an image in any format that Kiln reads; save it as PNG or TGA");
    }
    if (type == ImageType::kJpeg) {
        formats::check_jpeg_size(file);
    }
    if (!needs_oiio(type)) {
        request.announce(formats::stated_pixel_count(file, type));
    }
    return type;
}

Image read_bytes(Bytes file, ImageType type, const ImageRequest& request) {
    switch (type) {
        case ImageType::kPng: return formats::read_png(file);
        case ImageType::kPic: return formats::read_pic(file);
        case ImageType::kPsd: return formats::read_psd(file);
        case ImageType::kTgaOrUnknown: return formats::read_tga(file);
        default: return read_with_oiio<formats::Pixel>(file, type, request);
    }
}

}  // namespace

Image read_image(Bytes file, const ImageRequest& request) {
    return read_bytes(file, check_type(file, request), request);
}

FloatImage read_float_image(Bytes file, const ImageRequest& request) {
    const ImageType type = check_type(file, request);
    if (needs_oiio(type)) {
        return read_with_oiio<FloatPixel>(file, type, request);
    }
    if (type != ImageType::kPng && type != ImageType::kPsd) {
        return to_floats(read_bytes(file, type, request), request.usage);
    }
    FloatImage image = type == ImageType::kPng ? formats::read_png_precisely(file)
                                               : formats::read_psd<FloatPixel>(file);
    if (request.usage == TextureUsage::kColor) {
        to_linear(image);
    }
    return image;
}

}  // namespace kiln::pipeline
