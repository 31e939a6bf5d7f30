#pragma once

#include <functional>

#include "formats/image/image.h"
#include "kiln/scene.h"
#include "pipeline/report/page/content.h"

namespace kiln::pipeline {

/// All but its picture.
page::Facts describe_scene(const Scene& scene);

/// A small copy of a texture by its name, or null if there is none.
using TextureLookUp = std::function<const formats::Image*(std::string_view name)>;

/// As it was saved, from the front and a little above. Empty if it shows nothing.
formats::Image draw_scene(const Scene& scene, const TextureLookUp& find_texture,
                          std::uint32_t side);

}  // namespace kiln::pipeline
