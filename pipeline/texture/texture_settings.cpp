#include "pipeline/texture/texture_settings.h"

#include <algorithm>
#include <map>

#include "kiln/texture.h"
#include "pipeline/job/uses.h"

namespace kiln::pipeline {
namespace {

PixelFormat format_named(const std::string& name) {
    auto number = static_cast<std::uint16_t>(PixelFormat::kRgba8);
    while (name != describe(PixelFormat{number}) && PixelFormat{number} != kLastPixelFormat) {
        ++number;
    }
    return PixelFormat{number};
}

}  // namespace

std::optional<TextureUsage> stated_usage(const Options& options) {
    static const std::map<std::string, TextureUsage> kUsages{{"color", TextureUsage::kColor},
                                                             {"data", TextureUsage::kData},
                                                             {"normal", TextureUsage::kNormal}};
    const std::vector<std::string> uses = options.list(kUsedAsKey);
    for (const std::string name : {"normal", "color", "data"}) {
        if (options.has("usage") ? options.text("usage") == name
                                 : std::ranges::count(uses, name) > 0) {
            return kUsages.at(name);
        }
    }
    return std::nullopt;
}

TextureSettings read_texture_settings(const Options& options) {
    const PixelFormat format = format_named(options.text("format"));
    // Graphics cards have no sRGB form of these.
    const bool is_numbers = format == PixelFormat::kBc4 || format == PixelFormat::kBc5;
    return {.format = format,
            .quality = options.text("quality") == "best" ? formats::Quality::kBest
                                                         : formats::Quality::kDefault,
            .usage = stated_usage(options).value_or(is_numbers ? TextureUsage::kData
                                                               : TextureUsage::kColor),
            .max_size = static_cast<std::uint32_t>(options.number("max-size")),
            .alpha_test = static_cast<float>(options.real("alpha-test")),
            .mips = options.flag("mips"),
            .wraps = options.flag("wrap"),
            .bleeds = options.flag("bleed"),
            .premultiplies = options.flag("premultiply")};
}

}  // namespace kiln::pipeline
