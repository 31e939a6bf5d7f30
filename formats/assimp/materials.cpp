#include "formats/assimp/materials.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace kiln::formats {
namespace {

struct SlotSource {
    aiTextureType type;
    TextureSlot slot;
};

/// The first texture found for a slot is the one used.
constexpr std::array kSlotSources{
    SlotSource{aiTextureType_BASE_COLOR, TextureSlot::kBaseColor},
    SlotSource{aiTextureType_DIFFUSE, TextureSlot::kBaseColor},
    SlotSource{aiTextureType_NORMALS, TextureSlot::kNormal},
    SlotSource{aiTextureType_NORMAL_CAMERA, TextureSlot::kNormal},
    SlotSource{aiTextureType_EMISSION_COLOR, TextureSlot::kEmissive},
    SlotSource{aiTextureType_EMISSIVE, TextureSlot::kEmissive},
    SlotSource{aiTextureType_SPECULAR, TextureSlot::kSpecular},
    SlotSource{aiTextureType_DIFFUSE_ROUGHNESS, TextureSlot::kRoughness},
    SlotSource{aiTextureType_METALNESS, TextureSlot::kMetallic},
    SlotSource{aiTextureType_AMBIENT_OCCLUSION, TextureSlot::kOcclusion},
    SlotSource{aiTextureType_LIGHTMAP, TextureSlot::kOcclusion},
    SlotSource{aiTextureType_OPACITY, TextureSlot::kOpacity},
    SlotSource{aiTextureType_HEIGHT, TextureSlot::kHeight},
    SlotSource{aiTextureType_DISPLACEMENT, TextureSlot::kHeight},
};

bool has_slot(const SceneMaterial& material, TextureSlot slot) {
    return std::ranges::find(material.textures, slot, &SceneTexture::slot) !=
           material.textures.end();
}

void read_textures(const aiMaterial& from, SceneMaterial& material, Scene& scene) {
    for (const auto& [type, slot] : kSlotSources) {
        aiString path;
        if (has_slot(material, slot) || from.GetTexture(type, 0, &path) != AI_SUCCESS ||
            path.length == 0) {
            continue;
        }
        // "*0" is a picture inside the scene's file that has no name.
        if (path.data[0] == '*') {
            scene.omissions.push_back(fmt::format(
                "a texture embedded in the material \"{}\" is left out; export it as a file",
                material.name));
        } else {
            material.textures.push_back({slot, path.C_Str(), ""});
        }
    }
}

}  // namespace

void read_materials(const aiScene& imported, Scene& scene) {
    for (const aiMaterial* from : std::span(imported.mMaterials, imported.mNumMaterials)) {
        aiColor4D color(1, 1, 1, 1);
        from->Get(AI_MATKEY_COLOR_DIFFUSE, color);
        from->Get(AI_MATKEY_OPACITY, color.a);
        SceneMaterial material{from->GetName().C_Str(), {color.r, color.g, color.b, color.a}, {}};
        read_textures(*from, material, scene);
        scene.materials.push_back(std::move(material));
    }
}

}  // namespace kiln::formats
