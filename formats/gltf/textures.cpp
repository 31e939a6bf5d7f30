#include "formats/gltf/textures.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/gltf/container.h"

namespace kiln::formats::gltf {
namespace {

TextureWrap to_wrap(int mode) {
    switch (mode) {
        case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE: return TextureWrap::kClamp;
        case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT: return TextureWrap::kMirror;
        default: return TextureWrap::kRepeat;
    }
}

TextureFilter to_filter(int mode) {
    const bool is_nearest = mode == TINYGLTF_TEXTURE_FILTER_NEAREST ||
                            mode == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
                            mode == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
    return is_nearest ? TextureFilter::kNearest : TextureFilter::kLinear;
}

MipFilter to_mip_filter(int mode) {
    switch (mode) {
        case TINYGLTF_TEXTURE_FILTER_NEAREST:
        case TINYGLTF_TEXTURE_FILTER_LINEAR: return MipFilter::kNone;
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST:
        case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST: return MipFilter::kNearest;
        default: return MipFilter::kLinear;
    }
}

Sampler to_sampler(const tinygltf::Sampler& from) {
    return {.wrap_u = to_wrap(from.wrapS),
            .wrap_v = to_wrap(from.wrapT),
            .mag_filter = to_filter(from.magFilter),
            .min_filter = to_filter(from.minFilter),
            .mip_filter = to_mip_filter(from.minFilter)};
}

void set_mapping(const TextureInfo& info, SceneTexture& texture) {
    const tinygltf::Value& transform = *info.transform;
    const Vec4 scale = floats_of(numbers_of(member_of(transform, "scale")), 2, {1, 1});
    const Vec4 offset = floats_of(numbers_of(member_of(transform, "offset")), 2, {});
    const int set = std::max(index_in(transform, "texCoord", info.uv_set), 0);
    texture.mapping = {
        {scale[0], scale[1]}, {offset[0], offset[1]}, static_cast<std::uint32_t>(set)};
    texture.rotation = static_cast<float>(number_in(transform, "rotation", 0));
}

}  // namespace

TextureInfo TextureInfo::in_json(const tinygltf::Value& object) {
    return {index_in(object, "index"), index_in(object, "texCoord", 0),
            &member_of(member_of(object, "extensions"), "KHR_texture_transform")};
}

std::optional<SceneTexture> Textures::read(const TextureInfo& info) {
    if (info.index < 0) {
        return std::nullopt;
    }
    const tinygltf::Texture& from = item_at(reading_.model.textures, info.index, "texture");
    // Of a WebP and its fallback, the fallback is the one that has lost less quality.
    const int image = from.source >= 0
                          ? from.source
                          : index_in(extension_in(from.extensions, "EXT_texture_webp"), "source");
    if (image < 0) {
        reading_.omit(fmt::format("the texture {}, which has no image,", info.index),
                      "export it as PNG, JPEG or WebP");
        return std::nullopt;
    }
    if (!images_.contains(image)) {
        images_[image] = read_image(image);
    }
    SceneTexture texture = images_[image];
    if (from.sampler >= 0) {
        texture.sampler = to_sampler(item_at(reading_.model.samplers, from.sampler, "sampler"));
    }
    set_mapping(info, texture);
    return texture;
}

SceneTexture Textures::read_image(int index) {
    const Resource& image = item_at(reading_.document.images, index, "image");
    if (image.is_own_file()) {
        return {.path = decode_uri(image.uri)};
    }
    std::optional<Buffer> content = embedded_content(image.uri);
    if (!content) {
        const Bytes bytes = reading_.buffers.view(image.view);
        content.emplace(bytes.begin(), bytes.end());
    }
    const std::string name = image.name.empty() ? fmt::format("image{}", index) : image.name;
    return {.path = name + ".embedded",
            .embedded = std::make_shared<const Buffer>(std::move(*content))};
}

}  // namespace kiln::formats::gltf
