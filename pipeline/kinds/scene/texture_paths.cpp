#include "pipeline/kinds/scene/texture_paths.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "pipeline/job/source_search.h"
#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::SceneTexture;
using Names = std::vector<std::string>;

std::string usage_in(TextureSlot slot) {
    switch (slot) {
        case TextureSlot::kNormal: return "normal";
        case TextureSlot::kRoughness:
        case TextureSlot::kMetallic:
        case TextureSlot::kOcclusion:
        case TextureSlot::kHeight: return "data";
        default: return "color";
    }
}

/// The file's name without its extension, on Windows too.
std::string stem_of(const std::string& path) {
    return std::string(without_extension(path.substr(path.find_last_of("/\\") + 1)));
}

/// The frame that a sequence names may be gone, or be only a mark such as "<f>".
Names likely_frames(const std::string& path) {
    const std::string_view stem = without_extension(path);
    const std::string_view unnumbered =
        stem.ends_with("<f>") ? stem.substr(0, stem.size() - 3)
                              : stem.substr(0, stem.find_last_not_of("0123456789#") + 1);
    Names paths{path};
    for (const char* number : {"1", "0", "01", "00", "001", "000", "0001", "0000", "1001"}) {
        paths.push_back(fmt::format("{}{}{}", unnumbered, number, path.substr(stem.size())));
    }
    return paths;
}

class TextureResolver {
public:
    explicit TextureResolver(Conversion& conversion)
        : conversion_(conversion),
          source_(conversion.job().subject),
          extensions_(
              with_base(texture_spec().extensions, std::array{Kind::kTexture, Kind::kSprite})) {}

    void resolve(SceneTexture& texture, const std::string& material) {
        const auto [known, is_new] = resolved_.try_emplace(
            {texture.named_in, texture.path, texture.is_sequence, texture.embedded.get()});
        Names& assets = known->second;
        if (is_new) {
            assets = texture.embedded ? Names{hand_over(texture)} : search(texture, material);
        }
        // The link finds the one that is missing, and reports it once however often it is used.
        const std::string complaint = fmt::format(
            R"(the material "{}" uses "{}", which is not in the project; put that image beside the scene)",
            material, texture.path);
        for (const std::string& asset : assets) {
            if (const std::string usage = usage_in(texture.slot);
                referred_.emplace(asset, usage).second) {
                conversion_.refer(
                    {Kind::kTexture, asset, Code::kTextureMissing, is_new ? complaint : "", usage});
            }
            if (assets.size() > 1 && referred_.emplace(asset, "frame").second) {
                conversion_.refer({Kind::kTexture, asset, Code::kTextureMissing, "", "frame"});
            }
        }
        texture.assets = assets.empty() ? Names{""} : assets;
        texture.animation = assets.size() > 1 ? split_number(assets[0]).stem : "";
    }

private:
    /// An embedded image is named as a clip is.
    std::string hand_over(const SceneTexture& texture) {
        const std::string path = fmt::format("{}:{}.embedded", without_extension(source_),
                                             embedded_names_.take(stem_of(texture.path)));
        conversion_.add({Kind::kIntermediate, 1, path, *texture.embedded});
        conversion_.offer(path);
        conversion_.request({path, {path}, "texture", RequestType::kHandOver});
        return asset_name(path);
    }

    /// Empty if it is not clear which is meant.
    Names search(const SceneTexture& texture, const std::string& material) {
        const std::string& from = texture.named_in.empty() ? source_ : texture.named_in;
        Names found;
        for (const std::string& path :
             texture.is_sequence ? likely_frames(texture.path) : Names{texture.path}) {
            found = found.empty() ? search_for_source(from, path, extensions_, conversion_) : found;
        }
        if (found.size() > 1) {
            conversion_.report(
                {Code::kTextureAmbiguous,
                 fmt::format(
                     R"(the material "{}" uses "{}", which may be {}; point it at one of them, or rename the others)",
                     material, texture.path, fmt::join(found, " or "))});
            return {};
        }
        const std::string name = asset_name(
            found.empty() ? fmt::format("{}/{}.missing", folder_of(from), stem_of(texture.path))
                          : found.front());
        const Names frames = texture.is_sequence ? find_frames(name) : Names();
        return frames.empty() ? Names{name} : frames;
    }

    /// In the order of their numbers.
    Names find_frames(const std::string& name) {
        const std::string prefix = name.substr(0, name.find_last_not_of("0123456789#") + 1);
        std::map<std::pair<std::size_t, std::string>, std::string> by_number;
        for (const std::string& path : conversion_.find_sources(Probe::kNumbered, prefix)) {
            const std::string frame = asset_name(path);
            const std::string digits =
                frame.substr(std::min(frame.find_first_not_of('0', prefix.size()), frame.size()));
            if (std::ranges::count(extensions_, canonical(extension_of(path))) > 0) {
                by_number.emplace(std::pair(digits.size(), digits), frame);
            }
        }
        Names frames;
        for (const auto& [number, frame] : by_number) {
            frames.push_back(frame);
        }
        return frames;
    }

    Conversion& conversion_;
    const std::string& source_;
    std::vector<std::string> extensions_;
    std::map<std::tuple<std::string, std::string, bool, const Buffer*>, Names> resolved_;
    std::set<std::pair<std::string, std::string>> referred_;
    DistinctNames embedded_names_;
};

}  // namespace

void resolve_textures(formats::Scene& scene, Conversion& conversion) {
    TextureResolver resolver(conversion);
    for (formats::SceneMaterial& material : scene.materials) {
        for (SceneTexture& texture : material.textures) {
            resolver.resolve(texture, material.name);
        }
    }
}

}  // namespace kiln::pipeline
