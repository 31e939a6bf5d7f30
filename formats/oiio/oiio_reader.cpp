#include "formats/oiio/oiio_reader.h"

#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

const char* reader_name(ImageType type) {
    switch (type) {
        case ImageType::kBmp: return "bmp";
        case ImageType::kExr: return "openexr";
        case ImageType::kHdr: return "hdr";
        case ImageType::kJpeg: return "jpeg";
        case ImageType::kMayaIff: return "iff";
        case ImageType::kPsd: return "psd";
        case ImageType::kTiff: return "tiff";
        default: return "";
    }
}

std::unique_ptr<OIIO::ImageInput> open_input(const OiioRequest& request) {
    // Another format's reader can abort the process on a file that is not its own.
    OIIO::attribute("try_all_readers", 0);
    OIIO::attribute("threads", 1);
    std::unique_ptr<OIIO::ImageInput> input = OIIO::ImageInput::create(reader_name(request.type));
    if (!input) {
        throw std::runtime_error(OIIO::geterror());
    }
    OIIO::ImageSpec settings;
    settings.attribute("oiio:UnassociatedAlpha", 1);
    OIIO::ImageSpec spec;
    if (!input->open(request.path, spec, settings)) {
        throw_damaged("its header cannot be read");
    }
    return input;
}

/// Gives all channels up to the fourth, pixel by pixel.
template <class Sample>
std::vector<Sample> read_samples(OIIO::ImageInput& input, int channels) {
    std::vector<Sample> samples(input.spec().image_pixels() * channels);
    const OIIO::TypeDesc type(OIIO::BaseTypeFromC<Sample>::value);
    // The IFF reader reports a file that is cut short only through `has_error`.
    if (!input.read_image(0, 0, 0, channels, type, samples.data()) || input.has_error()) {
        input.geterror();
        throw_damaged("its pixels cannot be read");
    }
    return samples;
}

template <class Sample>
std::array<Sample, 4> to_rgba(const Sample* sample, int channels, Sample opaque) {
    if (channels <= 2) {
        return {sample[0], sample[0], sample[0], channels == 2 ? sample[1] : opaque};
    }
    return {sample[0], sample[1], sample[2], channels == 4 ? sample[3] : opaque};
}

std::uint8_t to_byte(double value) {
    if (std::isnan(value) || value < -0.002 || value > 1.002) {
        throw FormatError(
            "the picture has values outside 0 to 1, which an 8-bit texture cannot hold; bring "
            "them into that range");
    }
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 1.0) * 255));
}

struct Encoding {
    bool premultiplied = false;
    bool linear_color = false;
};

Pixel to_pixel(const std::array<float, 4>& rgba, Encoding encoding) {
    const auto convert = [&](double value) {
        const double straight = encoding.premultiplied && rgba[3] > 0 ? value / rgba[3] : value;
        return to_byte(encoding.linear_color ? linear_to_srgb(straight) : straight);
    };
    return {convert(rgba[0]), convert(rgba[1]), convert(rgba[2]), to_byte(rgba[3])};
}

Encoding find_encoding(const OiioRequest& request, const OIIO::ImageSpec& spec) {
    const bool tiff_with_associated_alpha = request.type == ImageType::kTiff &&
                                            spec.alpha_channel >= 0 &&
                                            spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
    return {.premultiplied = request.type == ImageType::kExr || tiff_with_associated_alpha,
            .linear_color = request.is_color && spec.format.is_floating_point()};
}

}  // namespace

void kiln_read_with_oiio(const OiioRequest& request, Image& image) {
    const std::unique_ptr<OIIO::ImageInput> input = open_input(request);
    const OIIO::ImageSpec& spec = input->spec();
    image = make_image(spec.width, spec.height);
    const int channels = std::min(spec.nchannels, 4);
    const Encoding encoding = find_encoding(request, spec);

    if (!spec.format.is_floating_point() && !encoding.premultiplied) {
        const std::vector samples = read_samples<std::uint8_t>(*input, channels);
        for (std::size_t index = 0; index < image.pixels.size(); ++index) {
            const auto rgba = to_rgba<std::uint8_t>(&samples[index * channels], channels, 255);
            image.pixels[index] = {rgba[0], rgba[1], rgba[2], rgba[3]};
        }
    } else {
        const std::vector samples = read_samples<float>(*input, channels);
        for (std::size_t index = 0; index < image.pixels.size(); ++index) {
            image.pixels[index] =
                to_pixel(to_rgba(&samples[index * channels], channels, 1.0F), encoding);
        }
    }
}

}  // namespace kiln::formats
