#pragma once

#include <map>
#include <memory>
#include <vector>

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

class Materials {
public:
    explicit Materials(Reading& reading);

    /// Returns the scene's indices of a node's materials. Each material is read when it is first
    /// met, and takes the order of its UV sets from that geometry.
    std::vector<std::uint32_t> of(const Object& model, const Object& geometry);

private:
    SceneMaterial read_material(const Object& object, const Object& geometry);
    SceneTexture read_texture(const Object& texture, TextureSlot slot,
                              const Object& geometry) const;

    Reading& reading_;
    std::map<const Object*, std::uint32_t> indices_;

    /// By path: an image that several textures use is stored with only one of them.
    std::map<std::string, std::shared_ptr<const Buffer>> embedded_;
};

}  // namespace kiln::formats::fbx
