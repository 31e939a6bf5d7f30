#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "formats/image/image.h"
#include "kiln/clip.h"
#include "kiln/scene.h"

namespace kiln::formats {

struct NamedClip {
    std::string name;
    Clip clip;
};

/// Gives the largest level of the texture of this name, or an empty image if there is none.
using ImageSource = std::function<Image(std::string_view name)>;

struct WrittenGlb {
    Buffer bytes;
    std::vector<std::string> warnings;  ///< What will look different from the game.
};

/// Writes a packed scene as binary glTF. That has no shear, no dual quaternions, no in-between
/// blend shapes and no splines, and it animates only transforms and blend shapes.
WrittenGlb write_glb(const kiln::Scene& scene, const std::vector<NamedClip>& clips,
                     const ImageSource& find_image);

}  // namespace kiln::formats
