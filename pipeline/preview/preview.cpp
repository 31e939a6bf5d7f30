#include "pipeline/preview/preview.h"

#include <algorithm>

#include "formats/base64/base64.h"
#include "formats/jpeg/jpeg.h"
#include "formats/pack/storage.h"
#include "formats/png/png.h"
#include "pipeline/job/object_store.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/preview/scene_preview.h"
#include "pipeline/preview/texture_preview.h"

namespace kiln::pipeline {
namespace {

using formats::Image;

constexpr std::uint32_t kTextureSide = 128;
constexpr std::uint32_t kSceneSide = 160;
constexpr std::uint32_t kLargestPixelArt = 64;
constexpr int kJpegQuality = 85;

/// A view of one entry of an object, which lasts until the next is opened.
class OpenObject {
public:
    explicit OpenObject(const Digest& digest) : object_(ObjectStore(kStoreFolder).get(digest)) {}

    template <class View>
    View open(std::string_view name) {
        const Entry stored = *Pack::open(object_)->find(View::kKind, hash_name(name));
        return *open_entry<View>(*formats::unpack(stored, unpacked_));
    }

private:
    Buffer object_;
    Buffer unpacked_;
};

std::string data_url(const Image& image) {
    if (image.pixels.empty()) {
        return "";
    }
    if (formats::is_opaque(image) && std::max(image.width, image.height) > kLargestPixelArt) {
        return "data:image/jpeg;base64," +
               formats::encode_base64(formats::write_jpeg(image, kJpegQuality));
    }
    return "data:image/png;base64," + formats::encode_base64(formats::write_png(image));
}

class Previewer {
public:
    Previewer(const PreviewJob& job, const AssetIndex& index)
        : job_(job), index_(index), object_(job.assets.front()->object) {}

    page::Facts of_texture(const std::string& name) {
        const auto texture = object_.open<Texture>(name);
        page::Facts facts = describe_texture(texture);
        if (job_.made_by) {
            facts.picture = data_url(draw_texture(texture, kTextureSide));
            facts.error = is_exact(texture) ? 0 : measure(texture, name, *job_.made_by);
        }
        return facts;
    }

    page::Facts of_scene(const std::string& name) {
        const auto scene = object_.open<Scene>(name);
        page::Facts facts = describe_scene(scene);
        if (job_.made_by) {
            const auto look_up = [&](std::string_view it) { return find_texture(it); };
            facts.picture = data_url(draw_scene(scene, look_up, kSceneSide));
        }
        return facts;
    }

private:
    double measure(const Texture& texture, const std::string& name, const Job& made_by) {
        if (uncompressed_.empty()) {
            uncompressed_ = convert_uncompressed(made_by);
        }
        const auto exact = std::ranges::find_if(uncompressed_, [&](const formats::OwnedEntry& it) {
            return it.kind == Kind::kTexture && it.name == name;
        });
        return exact == uncompressed_.end()
                   ? -1
                   : compression_error(texture, *Texture::open(exact->bytes));
    }

    const Image* find_texture(std::string_view name) {
        const MadeAsset* asset = index_.find(Kind::kTexture, name);
        if (asset == nullptr) {
            return nullptr;
        }
        const auto [found, is_new] = textures_.try_emplace(asset);
        if (is_new) {
            found->second =
                draw_texture(OpenObject(asset->object).open<Texture>(name), 2 * kSceneSide);
        }
        return &found->second;
    }

    const PreviewJob& job_;
    const AssetIndex& index_;
    OpenObject object_;
    std::vector<formats::OwnedEntry> uncompressed_;
    std::map<const MadeAsset*, Image> textures_;
};

}  // namespace

std::vector<page::Facts> make_previews(const PreviewJob& job, const AssetIndex& index) {
    Previewer previewer(job, index);
    std::vector<page::Facts> all;
    for (const MadeAsset* asset : job.assets) {
        const Output& output = asset->output;
        all.push_back(output.kind == Kind::kTexture ? previewer.of_texture(output.name)
                                                    : previewer.of_scene(output.name));
    }
    return all;
}

bool are_whole(const page::Facts& facts, const PreviewJob& job) {
    return !job.made_by || facts.format.empty() || facts.error >= 0;
}

}  // namespace kiln::pipeline
