#include "pipeline/kinds/texture/image_meaning.h"

#include <algorithm>
#include <array>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/texture/map_pixels.h"
#include "pipeline/kinds/texture/spec/map_name.h"
#include "pipeline/kinds/texture/spec/settings.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

NormalHint hint_of(const MapName& name) {
    if (!name.is_ambiguous) {
        return NormalHint::kStrong;
    }
    return name.is_from_library ? NormalHint::kLikely : NormalHint::kWeak;
}

bool is_normal_map(const MapName& name, SourceImage& source) {
    const auto& stored = source.stored();
    return (stored && stored->color_count() == 2) || holds_normals(source.peek(), hint_of(name));
}

/// Returns whether another map of the same material lies beside the image. A search by name would
/// make every texture depend on the project's `ignore`, so this only tries the likely paths.
bool is_in_a_set(const MapName& name, Conversion& conversion) try {
    constexpr std::array kUnambiguousWords{"rough",  "roughness", "normal",
                                           "albedo", "basecolor", "diffuse"};
    const std::string& path = conversion.job().subject;
    const std::string folder(path, 0, path.size() - file_name(path).size());
    const std::string ending = name.after + path.substr(without_extension(path).size());
    return conversion.job().action == Action::kConvert &&
           std::ranges::any_of(kUnambiguousWords, [&](const char* word) {
               return conversion.read_side_file(folder + name.before + word + ending).has_value();
           });
} catch (const formats::FormatError&) {
    return true;  // The other file is there, and its own step reports what is wrong with it.
}

bool is_data_map(const MapName& name, SourceImage& source, Conversion& conversion) {
    if (name.type == MapType::kNormal) {
        return false;
    }
    if (name.type == MapType::kPacked && !name.is_ambiguous) {
        return true;
    }
    if (name.type == MapType::kGray && !holds_plain_numbers(source.peek())) {
        return false;
    }
    // "hero_arm" is a sprite even beside "hero_normal", and "brush_opacity" alone is an icon.
    if (has_clear_border(source.peek())) {
        return !name.is_ambiguous && (name.is_from_library || is_in_a_set(name, conversion));
    }
    return !name.is_ambiguous || name.is_from_library || is_in_a_set(name, conversion);
}

bool declares_data(const SourceImage& source) {
    const auto& stored = source.stored();
    const bool has_no_srgb =
        stored && (stored->format == PixelFormat::kBc4 || stored->format == PixelFormat::kBc5);
    return has_no_srgb || (stored && !source.holds_floats() && stored->is_srgb == false);
}

}  // namespace

Reading find_meaning(SourceImage& source, const TextureSettings& settings, const ImageUses& uses,
                     Conversion& conversion) {
    using namespace texture_settings;
    const Options& options = conversion.options();
    const std::optional<MapName> name = read_map_name(conversion.job().subject);
    TextureUsage usage = settings.usage;
    if (!options.get(kUsage) && !uses.usage) {
        // One gray sprite that differed from the others would fail its atlas.
        const bool has_atlas = options.get(kAtlas).has_value();
        if (name && name->type == MapType::kNormal && is_normal_map(*name, source)) {
            usage = TextureUsage::kNormal;
        } else if (!has_atlas &&
                   (declares_data(source) || (name && is_data_map(*name, source, conversion)))) {
            usage = TextureUsage::kData;
        }
    }
    const NormalMap named = name && name->is_directx ? NormalMap::kDirectX : NormalMap::kOpenGl;
    return {.usage = usage,
            .flips_green = usage == TextureUsage::kNormal &&
                           options.get(kNormalMap).value_or(named) == NormalMap::kDirectX,
            .is_precise = settings.names_hdr()};
}

}  // namespace kiln::pipeline
