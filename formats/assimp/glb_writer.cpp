#include "formats/assimp/glb_writer.h"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Exporter.hpp>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>

#include "formats/assimp/glb_meshes.h"
#include "formats/scene/packed_pose.h"

namespace kiln::formats {
namespace {

/// Assimp finds bones and animated nodes by their names.
std::vector<aiString> distinct_names(const kiln::Scene& scene) {
    std::set<std::string> taken{kGlbRoot};
    std::vector<aiString> names;
    for (std::size_t index = 0; index < scene.node_count(); ++index) {
        std::string name(scene.node(index).name.substr(0, 900));
        while (name.empty() || !taken.insert(name).second) {
            name += fmt::format("#{}", index);
        }
        names.emplace_back(name);
    }
    return names;
}

/// glTF has one way to inherit, so the others are worked into the local transforms.
std::vector<Transform> plain_locals(const kiln::Scene& scene, const Clip& clip, float time) {
    auto [locals, worlds, channels] = pose_at(scene, clip, time);
    for (std::size_t index = 0; index < locals.size(); ++index) {
        if (const Node node = scene.node(index);
            node.inherit != Inherit::kWhole && node.parent != kNoIndex) {
            locals[index] = decompose(inverse(worlds[node.parent]) * worlds[index]);
        }
    }
    return locals;
}

std::vector<aiNode*> add_nodes(const kiln::Scene& scene, const std::vector<aiString>& names,
                               aiScene& out) {
    const std::vector<Transform> locals = plain_locals(scene, {}, 0);
    std::vector<aiNode*> nodes;
    std::map<aiNode*, std::vector<aiNode*>> children;
    out.mRootNode = new aiNode(kGlbRoot);
    for (std::size_t index = 0; index < scene.node_count(); ++index) {
        aiNode* node = nodes.emplace_back(new aiNode(names[index].C_Str()));
        node->mTransformation = to_assimp(to_matrix(locals[index]));
        node->mParent =
            scene.node(index).parent == kNoIndex ? out.mRootNode : nodes[scene.node(index).parent];
        children[node->mParent].push_back(node);
    }
    for (const auto& [parent, own] : children) {
        hand_over(own, parent->mChildren, parent->mNumChildren);
    }
    return nodes;
}

aiAnimation* make_animation(const kiln::Scene& scene, const std::vector<aiString>& names,
                            const NamedClip& named) {
    const std::size_t count = named.clip.sample_count();
    std::vector<std::vector<Transform>> poses;
    std::vector<double> times;
    for (std::size_t sample = 0; sample < count; ++sample) {
        times.push_back(sample > 0 ? double{named.clip.duration()} * static_cast<double>(sample) /
                                         static_cast<double>(count - 1)
                                   : 0);
        poses.push_back(plain_locals(scene, named.clip, static_cast<float>(times.back())));
    }
    std::vector<aiNodeAnim*> channels;
    for (const layout::TrackRecord& track : named.clip.tracks()) {
        const std::uint32_t node = *scene.find_node(track.path);
        std::vector<aiVectorKey> places;
        std::vector<aiQuatKey> turns;
        std::vector<aiVectorKey> scales;
        for (std::size_t sample = 0; sample < count; ++sample) {
            const auto& [translation, rotation, scale] = poses[sample][node];
            places.emplace_back(times[sample], to_assimp(translation));
            turns.emplace_back(times[sample],
                               aiQuaternion(rotation.w, rotation.x, rotation.y, rotation.z));
            scales.emplace_back(times[sample], to_assimp(scale));
        }
        aiNodeAnim* channel = channels.emplace_back(new aiNodeAnim);
        channel->mNodeName = names[node];
        hand_over(places, channel->mPositionKeys, channel->mNumPositionKeys);
        hand_over(turns, channel->mRotationKeys, channel->mNumRotationKeys);
        hand_over(scales, channel->mScalingKeys, channel->mNumScalingKeys);
    }
    auto* animation = new aiAnimation;
    animation->mName = named.name;
    animation->mDuration = times.back();
    animation->mTicksPerSecond = 1;
    hand_over(channels, animation->mChannels, animation->mNumChannels);
    return animation;
}

aiTexture* make_texture(const Buffer& png) {
    auto* texture = new aiTexture;
    texture->mWidth = static_cast<unsigned>(png.size());
    texture->pcData = new aiTexel[png.size() / sizeof(aiTexel) + 1];
    std::ranges::copy(png, reinterpret_cast<std::byte*>(texture->pcData));
    std::ranges::copy("png", texture->achFormatHint);
    return texture;
}

/// The last is for the faces that have none.
void add_materials(const kiln::Scene& scene, const TextureSource& find_png, aiScene& out) {
    const std::map<TextureSlot, aiTextureType> types{
        {TextureSlot::kBaseColor, aiTextureType_BASE_COLOR},
        {TextureSlot::kNormal, aiTextureType_NORMALS},
        {TextureSlot::kEmissive, aiTextureType_EMISSIVE}};
    std::vector<aiMaterial*> materials;
    std::vector<aiTexture*> textures;
    std::map<std::string_view, aiString> paths;
    for (std::size_t index = 0; index <= scene.material_count(); ++index) {
        const Material from = scene.material(index);
        aiMaterial* material = materials.emplace_back(new aiMaterial);
        const aiString name{std::string(from.name)};
        const aiColor4D color(from.base_color[0], from.base_color[1], from.base_color[2],
                              from.base_color[3]);
        const aiColor3D glow(from.emissive.x, from.emissive.y, from.emissive.z);
        material->AddProperty(&name, AI_MATKEY_NAME);
        material->AddProperty(&color, 1, AI_MATKEY_BASE_COLOR);
        material->AddProperty(&glow, 1, AI_MATKEY_COLOR_EMISSIVE);
        material->AddProperty(&from.metallic, 1, AI_MATKEY_METALLIC_FACTOR);
        material->AddProperty(&from.roughness, 1, AI_MATKEY_ROUGHNESS_FACTOR);
        for (std::size_t at = 0; at < from.texture_count; ++at) {
            const MaterialTexture use = scene.material_texture(index, at);
            if (const auto png = types.contains(use.slot) && !paths.contains(use.name)
                                     ? find_png(use)
                                     : std::nullopt) {
                paths[use.name] = fmt::format("*{}", textures.size());
                textures.push_back(make_texture(*png));
            }
            if (types.contains(use.slot) && paths.contains(use.name)) {
                material->AddProperty(&paths[use.name], AI_MATKEY_TEXTURE(types.at(use.slot), 0));
            }
        }
    }
    hand_over(materials, out.mMaterials, out.mNumMaterials);
    hand_over(textures, out.mTextures, out.mNumTextures);
}

}  // namespace

Buffer write_glb(const kiln::Scene& scene, const std::vector<NamedClip>& clips,
                 const TextureSource& find_png) {
    aiScene out;
    const std::vector<aiString> names = distinct_names(scene);
    add_glb_meshes(scene, add_nodes(scene, names, out), out);
    add_materials(scene, find_png, out);
    std::vector<aiAnimation*> animations;
    for (const NamedClip& named : clips) {
        if (!named.clip.tracks().empty()) {
            animations.push_back(make_animation(scene, names, named));
        }
    }
    hand_over(animations, out.mAnimations, out.mNumAnimations);

    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(&out, "glb2");
    if (blob == nullptr) {
        throw std::runtime_error(std::string("cannot write the .glb: ") +
                                 exporter.GetErrorString());
    }
    const auto* bytes = static_cast<const std::byte*>(blob->data);
    return {bytes, bytes + blob->size};
}

}  // namespace kiln::formats
