#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/clip.h"
#include "kiln/scene.h"

namespace kiln::formats {

struct NamedClip {
    std::string name;
    Clip clip;
};

/// Gives a texture as a PNG, or nothing if there is no such texture.
using TextureSource = std::function<std::optional<Buffer>(const MaterialTexture&)>;

/// A packed scene as binary glTF: nodes, meshes, skins, blend shapes, materials and the clips'
/// tracks. Assimp writes four bones a vertex, and glTF has no shear and no dual quaternions.
Buffer write_glb(const kiln::Scene& scene, const std::vector<NamedClip>& clips,
                 const TextureSource& find_png);

}  // namespace kiln::formats
