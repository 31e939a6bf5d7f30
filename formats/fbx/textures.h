#pragma once

#include <map>
#include <memory>
#include <optional>

#include "formats/fbx/reading.h"
#include "formats/shader/shader.h"

namespace kiln::formats::fbx {

/// Finds the image behind a texture, and how it lies on a mesh.
class Textures {
public:
    explicit Textures(const Reading& reading);

    /// Reads the texture that a link brings to a material, or returns nothing if it has no file.
    /// The geometry gives the order of the UV sets. What is left out is reported to the shader.
    std::optional<ShaderTexture> read(const Link& link, const Object& geometry,
                                      Shader& shader) const;

private:
    SceneTexture read_file(const Object& texture, const Object& geometry, Shader& shader) const;

    Program program_;

    /// The embedded images by path. An image that several textures use is stored with only one of
    /// them.
    std::map<std::string, std::shared_ptr<const Buffer>> embedded_;
};

/// Returns a property's name without the groups before it: "base" for "Maya|base".
inline std::string_view last_part(std::string_view name) {
    return name.substr(name.rfind('|') + 1);
}

}  // namespace kiln::formats::fbx
