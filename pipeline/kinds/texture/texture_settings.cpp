#include "pipeline/kinds/texture/texture_settings.h"

#include <algorithm>
#include <map>

#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

std::string_view first_difference(const TextureSettings& a, const TextureSettings& b) {
    using namespace texture_settings;
    const std::map<std::string_view, bool> differs{
        {kFormat.key, a.format != b.format},
        {kQuality.key, a.quality != b.quality},
        {kUsage.key, a.usage != b.usage},
        {kMaxSize.key, a.max_size != b.max_size},
        {kAlphaTest.key, a.alpha_test != b.alpha_test},
        {kMips.key, a.mips != b.mips},
        {kWrap.key, a.wraps != b.wraps},
        {kBleed.key, a.bleeds != b.bleeds},
        {kPremultiply.key, a.premultiplies != b.premultiplies}};
    const auto found = std::ranges::find_if(differs, [](const auto& it) { return it.second; });
    return found == differs.end() ? "" : found->first;
}

std::optional<TextureUsage> stated_usage(const Options& options) {
    if (const std::optional<TextureUsage> usage = options.get(texture_settings::kUsage)) {
        return usage;
    }
    const std::vector<std::string> uses = options.get(project_settings::kUsedAs);
    // An image that has several uses is converted for the first of these.
    for (const std::string_view use : {"normal", "color", "data"}) {
        if (std::ranges::count(uses, use) > 0) {
            return setting_types::Choice<texture_settings::kUsages>::parse(use);
        }
    }
    return std::nullopt;
}

TextureSettings read_texture_settings(const Options& options) {
    using namespace texture_settings;
    const PixelFormat format = options.get(kFormat);
    // GPUs have no sRGB form of these.
    const bool is_numbers = format == PixelFormat::kBc4 || format == PixelFormat::kBc5;
    return {.quality = options.get(kQuality) == Quality::kBest ? formats::Quality::kBest
                                                               : formats::Quality::kDefault,
            .format = format,
            .usage = stated_usage(options).value_or(is_numbers ? TextureUsage::kData
                                                               : TextureUsage::kColor),
            .max_size = static_cast<std::uint32_t>(options.get(kMaxSize).value_or(0)),
            .alpha_test = static_cast<float>(options.get(kAlphaTest).value_or(0)),
            .mips = options.get(kMips),
            .wraps = options.get(kWrap),
            .bleeds = options.get(kBleed),
            .premultiplies = options.get(kPremultiply)};
}

}  // namespace kiln::pipeline
