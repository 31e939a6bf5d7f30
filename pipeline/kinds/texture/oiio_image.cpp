#include "pipeline/kinds/texture/oiio_image.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "formats/jpeg/jpeg.h"
#include "formats/oiio/oiio_reader.h"
#include "formats/oiio/tiff_plan.h"
#include "pipeline/kinds/texture/stored_values.h"
#include "pipeline/os/allocation_limit.h"
#include "pipeline/os/file.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

/// A reader may hold a whole image of 16 channels of floats.
constexpr std::uint64_t kReadersBlockPerPixel = 64;

void call_oiio(const formats::OiioRequest& request) {
    static auto* const kRead =
        reinterpret_cast<decltype(&formats::kiln_read_with_oiio)>(os::load_function(
            os::beside_own_program(os::module_file("kiln-oiio")), "kiln_read_with_oiio"));
    kRead(request);
}

/// Puts the runs of pixels that the library reads into an upright image.
template <class P>
class ImageGatherer {
public:
    explicit ImageGatherer(const ImageRequest& request) : request_(request) {}

    formats::BasicImage<P> read(const std::string& path, formats::ImageType type,
                                const formats::TiffPlan* tiff) && {
        const auto on_start = [&](formats::OiioFacts facts) {
            if (tiff != nullptr) {
                facts.orientation = tiff->orientation;
            } else if (!request_.applies_exif) {
                facts.orientation = formats::Orientation::kUpright;
            }
            start(facts);
        };
        call_oiio({path, type, on_start, std::bind_front(&ImageGatherer::take, this), request_.warn,
                   tiff != nullptr ? &tiff->layout : nullptr});
        if (has_negatives_) {
            request_.warn("the image has negative values, which show as black; save it unsigned");
        }
        return std::move(image_);
    }

private:
    void start(const formats::OiioFacts& facts) {
        facts_ = facts;
        const std::size_t pixels = std::size_t{facts.width} * facts.height;
        request_.announce(pixels);
        os::raise_allocation_limit(pixels * kReadersBlockPerPixel);
        image_ = formats::make_upright_image<P>(facts.width, facts.height, facts.orientation);
    }

    void take(std::uint32_t x, std::uint32_t y, std::span<const formats::FloatPixel> run) {
        converted_.resize(run.size());
        convert_values(run, facts_.is_floating ? StoredAs::kFloats : StoredAs::kIntegers, request_,
                       converted_);
        for (const P& pixel : converted_) {
            formats::upright_place(image_, facts_.orientation, x++, y) = pixel;
        }
        const auto is_negative = [](formats::FloatPixel it) {
            return std::min({it.red, it.green, it.blue}) < 0;
        };
        has_negatives_ =
            has_negatives_ || (!facts_.is_floating && std::ranges::any_of(run, is_negative));
    }

    const ImageRequest& request_;
    formats::OiioFacts facts_;
    formats::BasicImage<P> image_;
    std::vector<P> converted_;
    bool has_negatives_ = false;
};

}  // namespace

template <class P>
formats::BasicImage<P> read_with_oiio(Bytes file, formats::ImageType type,
                                      const ImageRequest& request) {
    const bool is_tiff = type == formats::ImageType::kTiff;
    if (type == formats::ImageType::kJpeg && formats::check_jpeg_frame(file) == 4) {
        request.warn("this JPEG is CMYK, so its colors are only approximate; save it as RGB");
    }
    formats::TiffPlan tiff = is_tiff ? formats::plan_tiff(file) : formats::TiffPlan();
    // The library reads the very bytes that were hashed, and not the source's file again.
    const os::MemoryFile copy(tiff.amended.empty() ? file : Bytes(tiff.amended));
    tiff.amended = Buffer();

    formats::BasicImage<P> image;
    os::with_allocation_limit(os::kReadersBlock + file.size() * os::kReadersBlockPerByte, [&] {
        image = ImageGatherer<P>(request).read(copy.path(), type, is_tiff ? &tiff : nullptr);
    });
    std::ranges::for_each(tiff.left_out, request.warn);
    return image;
}

template formats::Image read_with_oiio(Bytes, formats::ImageType, const ImageRequest&);
template formats::FloatImage read_with_oiio(Bytes, formats::ImageType, const ImageRequest&);
template HalfImage read_with_oiio(Bytes, formats::ImageType, const ImageRequest&);

}  // namespace kiln::pipeline
