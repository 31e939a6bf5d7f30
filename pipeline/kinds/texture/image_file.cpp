#include "pipeline/kinds/texture/image_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "formats/bmp/bmp.h"
#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/dds/dds.h"
#include "formats/image/image_type.h"
#include "formats/ktx2/ktx2.h"
#include "formats/oiio/tiff_plan.h"
#include "formats/pic/pic.h"
#include "formats/png/png.h"
#include "formats/psd/psd.h"
#include "formats/stored_texture/decode.h"
#include "formats/tga/tga.h"
#include "formats/webp/webp.h"
#include "pipeline/kinds/texture/oiio_image.h"
#include "pipeline/kinds/texture/stored_values.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;
using formats::FloatImage;
using formats::FloatPixel;
using formats::Image;
using formats::ImageType;
using formats::Pixel;
using formats::StoredTexture;

/// Converts a whole image, in its own memory if that has the right type.
template <class P, class Channel>
BasicImage<P> converted(BasicImage<formats::Rgba<Channel>> stored, const ImageRequest& request,
                        StoredAs kind = StoredAs::kIntegers) {
    constexpr float kFull = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : 1;
    const auto normalize = [](formats::Rgba<Channel> it) {
        return FloatPixel{it.red / kFull, it.green / kFull, it.blue / kFull, it.alpha / kFull};
    };
    std::vector<FloatPixel> row(stored.width);
    const auto convert_into = [&](BasicImage<P>& image) {
        for (std::uint32_t y = 0; y < image.height; ++y) {
            std::ranges::transform(stored.row(y), row.begin(), normalize);
            convert_values(row, kind, request, image.row(y));
        }
    };
    if constexpr (!std::is_same_v<P, formats::Rgba<Channel>>) {
        BasicImage<P> image = formats::make_image<P>(stored.width, stored.height);
        convert_into(image);
        return image;
    } else if constexpr (!std::is_same_v<P, Pixel>) {
        convert_into(stored);
        return stored;
    } else {
        return stored;
    }
}

/// A normal map of two channels leaves its Z to the shader.
void rebuild_z(FloatImage& image) {
    for (FloatPixel& pixel : image.pixels) {
        const float x = pixel.red * 2 - 1;
        const float y = pixel.green * 2 - 1;
        pixel.blue = std::sqrt(std::max(1 - x * x - y * y, 0.0F)) / 2 + 0.5F;
    }
}

template <class P>
BasicImage<P> decode_one(const StoredTexture& texture, std::size_t level, std::size_t index,
                         const ImageRequest& request) {
    const bool lacks_z = request.usage == TextureUsage::kNormal && texture.color_count() == 2;
    if (std::is_same_v<P, Pixel> && !texture.holds_floats() && !lacks_z) {
        return converted<P>(formats::decode_stored<Pixel>(texture, level, index), request);
    }
    FloatImage image = formats::decode_stored<FloatPixel>(texture, level, index);
    if (lacks_z) {
        rebuild_z(image);
    }
    return converted<P>(std::move(image), request,
                        texture.holds_floats() ? StoredAs::kFloats : StoredAs::kIntegers);
}

StoredTexture read_all_mips(Bytes file, ImageType type, const ImageRequest& request) {
    const bool is_dds = type == ImageType::kDds;
    const StoredTexture facts = is_dds ? formats::describe_dds(file) : formats::describe_ktx2(file);
    request.announce(facts.image_count() * facts.width * facts.height);
    std::ranges::for_each(facts.left_out, request.warn);
    return is_dds ? formats::read_dds(file) : formats::read_ktx2(file);
}

void warn_of_frames(std::uint32_t count, const ImageRequest& request) {
    if (count > 1) {
        request.warn(fmt::format(
            "this is an animation of {} frames, and only one image is packed; save the frames as "
            "numbered files, and give them frames = true in a rule",
            count));
    }
}

template <class P>
BasicImage<P> read_png_file(Bytes file, const ImageRequest& request) {
    request.announce(formats::stated_pixel_count(file, ImageType::kPng));
    if (const Bytes animation = formats::find_png_chunk(file, "acTL"); animation.size() >= 4) {
        warn_of_frames(formats::ByteReader(animation).big_endian(4), request);
    }
    const formats::Orientation orientation =
        request.applies_exif ? formats::exif_orientation(formats::find_png_chunk(file, "eXIf"))
                             : formats::Orientation::kUpright;
    if constexpr (std::is_same_v<P, Pixel>) {
        return formats::turned_upright(formats::read_png(file), orientation);
    } else {
        return converted<P>(formats::turned_upright(formats::read_png_16_bits(file), orientation),
                            request);
    }
}

/// Reads the types that never have more than 8 bits a channel.
Image read_bytes(Bytes file, ImageType type, const ImageRequest& request) {
    if (type == ImageType::kWebp) {
        const formats::WebpFacts facts = formats::read_webp_facts(file);
        request.announce(std::size_t{facts.width} * facts.height);
        warn_of_frames(facts.frame_count, request);
        return formats::turned_upright(
            formats::read_webp(file),
            request.applies_exif ? facts.orientation : formats::Orientation::kUpright);
    }
    if (type == ImageType::kBmp) {
        request.announce(formats::bmp_pixel_count(file));
        return formats::read_bmp(file);
    }
    if (type != ImageType::kPic && !formats::may_be_tga(file)) {
        throw formats::FormatError(
            "this is not an image in any format that Kiln reads; save it as PNG or TGA");
    }
    request.announce(formats::stated_pixel_count(file, type));
    return type == ImageType::kPic ? formats::read_pic(file) : formats::read_tga(file);
}

template <class P>
BasicImage<P> read_any(Bytes file, const ImageRequest& request) {
    switch (const ImageType type = formats::image_type(file)) {
        case ImageType::kAmigaIff:
            throw formats::FormatError(
                "this is an Amiga IFF (ILBM), not a Maya IFF; save it as PNG or TGA");
        case ImageType::kKtx1:
            throw formats::FormatError(
                "this is the first version of KTX; convert it with `ktx2ktx2`, or save it as PNG");
        case ImageType::kPng: return read_png_file<P>(file, request);
        case ImageType::kDds:
        case ImageType::kKtx2:
            return decode_one<P>(read_all_mips(file, type, request), 0, 0, request);
        case ImageType::kPsd:
            request.announce(formats::stated_pixel_count(file, type));
            return converted<P>(
                formats::read_psd<std::conditional_t<std::is_same_v<P, Pixel>, Pixel, FloatPixel>>(
                    file),
                request);
        case ImageType::kExr:
        case ImageType::kHdr:
        case ImageType::kJpeg:
        case ImageType::kMayaIff:
        case ImageType::kTiff: return read_with_oiio<P>(file, type, request);
        default: return converted<P>(read_bytes(file, type, request), request);
    }
}

}  // namespace

bool holds_floats(Bytes file) {
    switch (formats::image_type(file)) {
        case ImageType::kExr:
        case ImageType::kHdr: return true;
        case ImageType::kTiff: return formats::tiff_holds_floats(file);
        case ImageType::kDds: return formats::describe_dds(file).holds_floats();
        case ImageType::kKtx2: return formats::describe_ktx2(file).holds_floats();
        default: return false;
    }
}

Image read_image(Bytes file, const ImageRequest& request) { return read_any<Pixel>(file, request); }

FloatImage read_float_image(Bytes file, const ImageRequest& request) {
    return read_any<FloatPixel>(file, request);
}

HalfImage read_half_image(Bytes file, const ImageRequest& request) {
    return read_any<HalfPixel>(file, request);
}

std::optional<StoredTexture> read_stored_texture(Bytes file, const ImageRequest& request) {
    const ImageType type = formats::image_type(file);
    if (type != ImageType::kDds && type != ImageType::kKtx2) {
        return std::nullopt;
    }
    return read_all_mips(file, type, request);
}

Image decode_image(const StoredTexture& texture, std::size_t level, std::size_t index,
                   const ImageRequest& request) {
    return decode_one<Pixel>(texture, level, index, request);
}

FloatImage decode_float_image(const StoredTexture& texture, std::size_t level, std::size_t index,
                              const ImageRequest& request) {
    return decode_one<FloatPixel>(texture, level, index, request);
}

}  // namespace kiln::pipeline
