#include "formats/oiio/oiio_reader.h"

#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "formats/bytes/format_error.h"
#include "formats/oiio/channels.h"

namespace kiln::formats {
namespace {

const char* reader_name(ImageType type) {
    switch (type) {
        case ImageType::kExr: return "openexr";
        case ImageType::kHdr: return "hdr";
        case ImageType::kJpeg: return "jpeg";
        case ImageType::kMayaIff: return "iff";
        case ImageType::kTiff: return "tiff";
        default: return "";
    }
}

/// Throws a `FormatError` with the first line of the library's reason. The path in that is a
/// temporary one, and so is taken out.
[[noreturn]] void throw_unreadable(const OIIO::ImageInput& input, const std::string& path) {
    const std::string reason = OIIO::Strutil::replace(input.geterror(), path, "it", true);
    throw FormatError("the image is damaged, cut short or of an unusual kind (" +
                      reason.substr(0, reason.find('\n')) + "); save it again, or as PNG");
}

std::unique_ptr<OIIO::ImageInput> open_input(const OiioRequest& request) {
    // Another format's reader can abort the process on a file that is not its own.
    OIIO::attribute("try_all_readers", 0);
    OIIO::attribute("threads", 1);
    // These limits would otherwise depend on the machine, and a file past them is called damaged.
    OIIO::attribute("limits:imagesize_MB", 32 << 10);
    static std::string no_jpeg_limit = "JPEGMEM=";  // The environment keeps this pointer.
    putenv(no_jpeg_limit.data());
    std::unique_ptr<OIIO::ImageInput> input = OIIO::ImageInput::create(reader_name(request.type));
    if (!input) {
        throw std::runtime_error(OIIO::geterror());
    }
    OIIO::ImageSpec settings;
    settings.attribute("oiio:UnassociatedAlpha", 1);
    OIIO::ImageSpec spec;
    if (!input->open(request.path, spec, settings)) {
        throw_unreadable(*input, request.path);
    }
    return input;
}

SampleLayout layout_of(const OIIO::ImageSpec& spec, ImageType type) {
    if (type == ImageType::kExr) {
        return {choose_exr_channels(spec.channelnames), true};
    }
    const bool is_gray = spec.nchannels < 3;
    const int after_colors = is_gray ? 1 : 3;
    const bool has_unnamed_alpha = spec.nchannels > after_colors && spec.z_channel != after_colors;
    const int alpha =
        spec.alpha_channel < 0 && has_unnamed_alpha ? after_colors : spec.alpha_channel;
    return {{is_gray ? std::array{0, 0, 0} : std::array{0, 1, 2}, alpha}};
}

void warn_of_exr(OIIO::ImageInput& input, const SampleLayout& layout, const OiioRequest& request) {
    const std::string unused = unused_exr_channels(input.spec().channelnames, layout.channels);
    if (!unused.empty()) {
        request.warn("only one image of this EXR is packed, and not " + unused +
                     "; save each as a file");
    }
    if (input.spec().get_int_attribute("oiio:subimages", 1) > 1) {
        request.warn("only the first of this EXR's parts is packed; save each part as a file");
    }
}

/// Returns the end of the rows to read at once. The library reads a TIFF that has separate planes
/// or 64 bits correctly only by whole strips, and never as a single row.
int end_of_band(const OIIO::ImageSpec& spec, int top) {
    constexpr int kRows = 256;
    const int last = spec.y + spec.height;
    if (spec.tile_width > 0) {
        return std::min(top + std::min(spec.tile_height, spec.height), last);
    }
    const bool needs_strips =
        spec.get_string_attribute("planarconfig") == "separate" || spec.format.size() == 8;
    const int strip =
        needs_strips ? std::clamp(spec.get_int_attribute("tiff:RowsPerStrip", 1), 1, spec.height)
                     : 1;
    const int end = top + (kRows + strip - 1) / strip * strip;
    return end + 1 >= last ? last : end;
}

bool read_rows(OIIO::ImageInput& input, int top, int end, int channels,
               std::vector<float>& samples) {
    const OIIO::ImageSpec& spec = input.spec();
    samples.resize(static_cast<std::size_t>(spec.width) * (end - top) * channels);
    const bool was_read =
        spec.tile_width > 0
            ? input.read_tiles(0, 0, spec.x, spec.x + spec.width, top, end, spec.z, spec.z + 1, 0,
                               channels, OIIO::TypeFloat, samples.data())
            : input.read_scanlines(0, 0, top, end, spec.z, 0, channels, OIIO::TypeFloat,
                                   samples.data());
    // The readers of IFF and JPEG report a file that is cut short only through `has_error`.
    return was_read && !input.has_error();
}

}  // namespace

void kiln_read_with_oiio(const OiioRequest& request) {
    const std::unique_ptr<OIIO::ImageInput> input = open_input(request);
    const OIIO::ImageSpec& spec = input->spec();
    // An EXR may store less than its frame, or more.
    const OIIO::ROI frame = request.type == ImageType::kExr ? spec.roi_full() : spec.roi();
    check_image_size(spec.width, spec.height);
    check_image_size(frame.width(), frame.height());
    request.start({static_cast<std::uint32_t>(frame.width()),
                   static_cast<std::uint32_t>(frame.height()), spec.format.is_floating_point(),
                   to_orientation(spec.get_int_attribute("Orientation", 1))});

    const SampleLayout layout =
        request.layout != nullptr ? *request.layout : layout_of(spec, request.type);
    const std::size_t count = layout.count();
    if (layout.count() > spec.nchannels) {
        throw_damaged("it has too few channels");
    }
    if (request.type == ImageType::kExr) {
        warn_of_exr(*input, layout, request);
    }
    const OIIO::ROI shown = OIIO::roi_intersection(spec.roi(), frame);
    std::vector<float> samples;
    std::vector<FloatPixel> row(std::max(shown.width(), 0));
    for (int top = spec.y; top < shown.yend; top = end_of_band(spec, top)) {
        const int end = end_of_band(spec, top);
        if (!read_rows(*input, top, end, layout.count(), samples)) {
            throw_unreadable(*input, request.path);
        }
        for (int y = std::max(top, shown.ybegin); y < std::min(end, shown.yend); ++y) {
            const std::size_t first =
                static_cast<std::size_t>(y - top) * spec.width + shown.xbegin - spec.x;
            for (std::size_t x = 0; x < row.size(); ++x) {
                row[x] = layout.pixel_of(std::span(samples).subspan((first + x) * count, count));
            }
            request.take(shown.xbegin - frame.xbegin, y - frame.ybegin, row);
        }
    }
}

}  // namespace kiln::formats
