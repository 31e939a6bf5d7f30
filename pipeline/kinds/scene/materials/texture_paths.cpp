#include "pipeline/kinds/scene/materials/texture_paths.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "pipeline/job/source_search.h"
#include "pipeline/kinds/scene/materials/texture_uses.h"
#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::SceneTexture;
using Names = std::vector<std::string>;

/// Textures that agree in all of this have the same image.
struct ImageKey {
    std::string named_in;
    std::string path;
    bool is_sequence = false;
    const Buffer* embedded = nullptr;

    friend auto operator<=>(const ImageKey&, const ImageKey&) = default;
};

/// What a texture of the scene turns out to be.
struct FoundImage {
    Names assets;      ///< One for each frame. It is empty if it is not clear which is meant.
    std::string file;  ///< It is empty for an image that is embedded or missing.
    bool is_referred = false;
    bool is_looked_at = false;
    std::optional<ImageTraits> traits;
};

/// Returns the file's name without its extension. The path may have backslashes.
std::string stem_of(const std::string& path) {
    return std::string(without_extension(path.substr(path.find_last_of("/\\") + 1)));
}

/// Returns the paths at which a sequence's first frame may be. The frame that the scene names may
/// be gone, or be only a mark such as "<f>".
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

    void resolve(formats::SceneMaterial& material) {
        for (SceneTexture& texture : material.textures) {
            const Names& assets = find(texture, material.name).assets;
            texture.assets = assets.empty() ? Names{""} : assets;
            texture.animation = assets.size() > 1 ? split_number(assets[0]).stem : "";
        }
        complete_material(material,
                          [&](const SceneTexture& it) { return traits_of(it, material.name); });
        for (const SceneTexture& texture : material.textures) {
            refer(texture, material);
        }
    }

private:
    FoundImage& find(const SceneTexture& texture, const std::string& material) {
        const auto [known, is_new] = found_.try_emplace(
            {texture.named_in, texture.path, texture.is_sequence, texture.embedded.get()});
        if (is_new) {
            known->second =
                texture.embedded ? FoundImage{{hand_over(texture)}} : search(texture, material);
        }
        return known->second;
    }

    /// This makes the scene depend on the image, so it is asked only where the pixels matter.
    std::optional<ImageTraits> traits_of(const SceneTexture& texture, const std::string& material) {
        FoundImage& image = find(texture, material);
        if (std::exchange(image.is_looked_at, true)) {
            return image.traits;
        }
        if (texture.embedded) {
            image.traits = read_image_traits(*texture.embedded);
        } else if (image.file.starts_with(kAssetsPrefix)) {
            image.traits =
                read_image_traits(conversion_.read_side_file(image.file).value_or(Buffer()));
        }
        return image.traits;
    }

    void refer(const SceneTexture& texture, const formats::SceneMaterial& material) {
        FoundImage& image = find(texture, material.name);
        Names uses = uses_of(texture, material);
        if (image.assets.size() > 1) {
            uses.emplace_back("frame");
            if (referred_.emplace(texture.animation, "animation").second) {
                conversion_.refer({Kind::kSprite, texture.animation});
            }
        }
        // The link finds the one that is missing, and reports it once however often it is used.
        const std::string complaint = fmt::format(
            R"(the material "{}" uses "{}", which is not in the project; put that image beside the scene)",
            material.name, texture.path);
        for (const std::string& use : uses) {
            const bool is_first = !std::exchange(image.is_referred, true);
            for (const std::string& asset : image.assets) {
                if (referred_.emplace(asset, use).second) {
                    conversion_.refer({Kind::kTexture, asset, Code::kTextureMissing,
                                       is_first ? complaint : "", use});
                }
            }
        }
    }

    /// An embedded image is named as a clip is.
    std::string hand_over(const SceneTexture& texture) {
        const std::string path = fmt::format("{}:{}.embedded", without_extension(source_),
                                             embedded_names_.take(stem_of(texture.path)));
        conversion_.add({Kind::kIntermediate, 1, path, *texture.embedded});
        conversion_.offer(path);
        conversion_.request({path, {path}, "texture", RequestType::kHandOver});
        return asset_name(path);
    }

    FoundImage search(const SceneTexture& texture, const std::string& material) {
        const std::string& from = texture.named_in.empty() ? source_ : texture.named_in;
        Names found;
        for (const std::string& path :
             texture.is_sequence ? likely_frames(texture.path) : Names{texture.path}) {
            if (found.empty()) {
                found = search_for_source(from, path, extensions_, conversion_,
                                          texture_spec().yielding_extensions);
            }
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
        return {frames.empty() ? Names{name} : frames, found.empty() ? "" : found.front()};
    }

    /// Returns the frames of a sequence, in the order of their numbers.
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
    std::map<ImageKey, FoundImage> found_;
    std::set<std::pair<std::string, std::string>> referred_;
    DistinctNames embedded_names_;
};

}  // namespace

void resolve_textures(formats::Scene& scene, Conversion& conversion) {
    TextureResolver resolver(conversion);
    for (formats::SceneMaterial& material : scene.materials) {
        resolver.resolve(material);
    }
}

}  // namespace kiln::pipeline
