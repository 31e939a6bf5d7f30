#include "pipeline/kinds/texture/texture_settings.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "kiln/texture.h"
#include "pipeline/job/uses.h"

namespace kiln::pipeline {
namespace {

PixelFormat format_named(const std::string& name) {
    for (std::uint16_t number = 0; PixelFormat{number} <= kLastPixelFormat; ++number) {
        if (name == describe(PixelFormat{number})) {
            return PixelFormat{number};
        }
    }
    throw std::invalid_argument("no format is named " + name);
}

}  // namespace

std::string_view first_difference(const TextureSettings& a, const TextureSettings& b) {
    const std::map<std::string_view, bool> differs{
        {"format", a.format != b.format},
        {"quality", a.quality != b.quality},
        {"usage", a.usage != b.usage},
        {"max-size", a.max_size != b.max_size},
        {"alpha-test", a.alpha_test != b.alpha_test},
        {"mips", a.mips != b.mips},
        {"wrap", a.wraps != b.wraps},
        {"bleed", a.bleeds != b.bleeds},
        {"premultiply", a.premultiplies != b.premultiplies}};
    const auto found = std::ranges::find_if(differs, [](const auto& it) { return it.second; });
    return found == differs.end() ? "" : found->first;
}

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
    return {.quality = options.text("quality") == "best" ? formats::Quality::kBest
                                                         : formats::Quality::kDefault,
            .format = format,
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
