#include "pipeline/kinds/texture/painted_mips.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formats/bytes/format_error.h"
#include "kiln/texture.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

std::span<const Input> companions_of(const Conversion& conversion) {
    const Job& job = conversion.job();
    return job.action == Action::kConvert ? std::span(job.inputs).subspan(1)
                                          : std::span<const Input>();
}

void report_unfit(Code code, const std::string& message, const Input& input,
                  Conversion& conversion) {
    conversion.report(
        {is_yielding_image(input.path) ? Code::kFileUnused : code, message, input.path});
}

/// Reads a painted mip into `painted`, and returns an empty text. If the mip does not fit, it
/// returns the reason.
template <class P>
std::string read_painted_mip(const Input& input, Extent top, const Reading& reading,
                             Levels<P>& painted, Conversion& conversion) {
    const std::string& subject = conversion.job().subject;
    const std::uint64_t number = split_number(asset_name(input.path)).number;
    const std::size_t last = last_mip_of(top);
    if (number == 0 || number > last || painted.contains(number)) {
        return fmt::format("{} has one each of the mips 1 to {}; rename or delete this file",
                           subject, last);
    }
    auto level =
        SourceImage(Conversion::read_source(input), input.path, conversion).read_first<P>(reading);
    const Extent size{mip_side(top.width, number), mip_side(top.height, number)};
    if (extent_of(level) != size) {
        return fmt::format("this is {}×{}, and mip {} of {} is {}×{}; resize it", level.width,
                           level.height, number, subject, size.width, size.height);
    }
    painted[number] = std::move(level);
    return "";
}

}  // namespace

template <class P>
bool add_painted_mips(Levels<P>& levels, const Reading& reading, Conversion& conversion) {
    Levels<P> painted;
    for (const Input& input : companions_of(conversion)) {
        try {
            const std::string misfit =
                read_painted_mip(input, extent_of(levels.at(0)), reading, painted, conversion);
            if (!misfit.empty()) {
                report_unfit(Code::kMipMisfit, misfit, input, conversion);
            }
        } catch (const formats::FormatError& error) {
            report_unfit(Code::kFileUnreadable, error.what(), input, conversion);
        }
    }
    for (auto& [number, image] : painted) {
        levels[number] = std::move(image);
    }
    return !painted.empty();
}

template bool add_painted_mips(Levels<formats::Pixel>&, const Reading&, Conversion&);
template bool add_painted_mips(Levels<HalfPixel>&, const Reading&, Conversion&);

void refuse_painted_mips(std::string_view image, Conversion& conversion) {
    for (const Input& input : companions_of(conversion)) {
        report_unfit(Code::kMipMisfit,
                     fmt::format("{} has no mips of its own; delete this file", image), input,
                     conversion);
    }
}

}  // namespace kiln::pipeline
