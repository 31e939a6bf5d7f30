#pragma once

#include <map>
#include <optional>

#include "formats/gltf/reading.h"

namespace kiln::formats::gltf {

/// A material's use of one of the file's textures.
struct TextureInfo {
    int index = -1;
    int uv_set = 0;
    const tinygltf::Value* transform = nullptr;  ///< Its `KHR_texture_transform`, or a null value.

    /// Reads one of tinygltf's structs for the textures of core glTF.
    template <class Parsed>
    static TextureInfo of(const Parsed& it) {
        return {it.index, it.texCoord, &extension_in(it.extensions, "KHR_texture_transform")};
    }

    /// Reads a member of an extension, which may be a null value.
    static TextureInfo in_json(const tinygltf::Value& object);
};

class Textures {
public:
    explicit Textures(Reading& reading) : reading_(reading) {}

    /// Returns the texture with its image, sampler and mapping, or nothing if there is none or it
    /// has no image. Throws `FormatError`.
    std::optional<SceneTexture> read(const TextureInfo& info);

private:
    SceneTexture read_image(int index);

    Reading& reading_;
    std::map<int, SceneTexture> images_;
};

}  // namespace kiln::formats::gltf
