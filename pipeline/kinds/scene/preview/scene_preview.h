#pragma once

#include <functional>

#include "formats/image/image.h"
#include "kiln/scene.h"

namespace kiln::pipeline {

/// Returns a small copy of a texture by its name, or null if there is none.
using TextureLookUp = std::function<const formats::Image*(std::string_view name)>;

/// Draws the scene in its saved pose, from the front and a little above. The image is empty if the
/// scene shows nothing.
formats::Image draw_scene(const Scene& scene, const TextureLookUp& find_texture,
                          std::uint32_t side);

}  // namespace kiln::pipeline
