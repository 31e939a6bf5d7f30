// Fits the materials of older formats into the metallic-roughness model.
#pragma once

#include <optional>
#include <string>

#include "formats/scene/material.h"

namespace kiln::formats {

/// Returns the material of faces that name none. It is gray, unless it has to show vertex colors.
SceneMaterial default_material(bool has_vertex_colors);

/// Sets the red, green and blue of the base color.
void set_base_color(SceneMaterial& material, Vec3 color);

/// Sets the roughness and the color of the highlight. A black one leaves the material matte.
void set_highlight(SceneMaterial& material, Vec3 color, float roughness);

/// Keeps the index of refraction, if light passes through the material and is bent otherwise than
/// by glTF's default.
void set_refraction(SceneMaterial& material, double index);

/// Adds a texture. If its slot is taken or is `kProperty`, it belongs to the property `name`.
void add_texture(SceneMaterial& material, SceneTexture texture, const std::string& name);

/// Returns a property of up to four numbers, or of the text if that is anything else.
SceneProperty parse_property(std::string name, std::string_view text);

}  // namespace kiln::formats
