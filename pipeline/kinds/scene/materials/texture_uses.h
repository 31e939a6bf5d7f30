// Decides what a material's file leaves to its images, and how each image must be converted.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/scene/material.h"
#include "pipeline/kinds/scene/materials/image_traits.h"

namespace kiln::pipeline {

/// Returns the traits of a texture's image, or nothing if that is missing or cannot be read.
using TraitsLookUp = std::function<std::optional<ImageTraits>(const formats::SceneTexture&)>;

/// Decides which channel a slot reads, whether a bump map is a normal map, and whether the material
/// is opaque, cut out or blended. The textures must have their `assets`.
void complete_material(formats::SceneMaterial& material, const TraitsLookUp& traits_of);

/// Returns what a material needs a texture as, in the words that the texture converter knows.
std::vector<std::string> uses_of(const formats::SceneTexture& texture,
                                 const formats::SceneMaterial& material);

}  // namespace kiln::pipeline
