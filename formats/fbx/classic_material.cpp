#include <algorithm>
#include <array>
#include <cmath>

#include "formats/fbx/shaders.h"
#include "formats/shader/layers.h"
#include "formats/shader/phong.h"

namespace kiln::formats::fbx {
namespace {

using enum TextureSlot;

/// FBX means a transparency of `TransparentColor` times `TransparencyFactor`, and most programs
/// also write 1 minus that as `Opacity`. Maya leaves the factor at 1 and 3ds Max the color at
/// white, so neither of those makes a surface transparent. Other programs set nothing but the
/// factor.
double opacity_of(Shader& shader) {
    const double factor = shader.number("TransparencyFactor", 0);
    const double color = mean(shader.color("TransparentColor", glm::dvec3(0)));
    const double stated = shader.number("Opacity", 1 - factor * color);
    if (factor <= 0 || factor >= 1 || stated < 1) {
        return stated;
    }
    return color > 0 ? 1 - factor * color : 1 - factor;
}

/// Whatever the property is called, every program means white as opaque.
void read_transparency(Shader& shader) {
    set_opacity(shader.material, opacity_of(shader));
    for (const char* name : {"TransparentColor", "TransparencyFactor"}) {
        if (shader.is_textured(name)) {
            set_opacity(shader.material, shader.number(name, 1, kOpacity));
        }
    }
}

void read_emissive(Shader& shader, Program program) {
    const glm::dvec3 color = shader.color("EmissiveColor", glm::dvec3(0), kEmissive);
    if (!shader.material.has_slot(kEmissive)) {
        set_emission(shader.material, color * shader.number("EmissiveFactor", 1, kEmissive));
        return;
    }
    // In 3ds Max the map takes the place of the factor too.
    const double factor = shader.weight("EmissiveFactor", 1);
    set_emission(shader.material,
                 factor == 0 && program != Program::kBlender ? color : color * factor);
}

void read_bump_maps(Shader& shader, Program program) {
    // Exporters other than Blender's leave the factor at 0 if they do not use it.
    if (shader.is_off("BumpFactor") && program != Program::kBlender) {
        shader.drop("BumpFactor");
    }
    set_strength(shader, "NormalMap", "BumpFactor");
    set_strength(shader, "Bump", "BumpFactor");
    set_strength(shader, "DisplacementColor", "DisplacementFactor");
    read_normal_map(shader, "NormalMap");
    read_normal_map(shader, "Bump");
    read_displacement(shader, "DisplacementColor");
}

/// Blender fits its Principled BSDF into a Phong, and fills the colors with copies of the base
/// color.
void read_principled(Shader& shader) {
    SceneMaterial& material = shader.material;
    const double shininess = std::max(shader.number("ShininessExponent", 0), 0.0);
    material.roughness = to_fraction(shader.is_textured("ShininessExponent")
                                         ? shader.number("ShininessExponent", 1, kRoughness)
                                         : 1 - std::sqrt(shininess) / 10);
    material.metallic = to_fraction(shader.number("ReflectionFactor", 0, kMetallic));
    shader.number("SpecularColor", 0, kSpecular);
    const double specular = shader.number("SpecularFactor", 0.25, kSpecular) * 4;
    if (!material.has_slot(kSpecular) && specular != 1) {
        shader.keep("specularColorFactor", glm::dvec3(std::max(specular, 0.0)));
    }
    shader.number("ReflectionColor", 0);
}

void read_phong(Shader& shader, Program program) {
    read_exponent(shader, shader.has("ShininessExponent") ? "ShininessExponent" : "Shininess");
    if (shader.is_textured("SpecularFactor")) {
        shader.number("SpecularColor", 0, kSpecular);
        shader.number("SpecularFactor", 1, kSpecular);
    } else {
        read_specular(shader, "SpecularColor", shader.number("SpecularFactor", 1));
    }
    // Programs without a Phong of their own follow Blender.
    if (program == Program::kOther && shader.is_textured("ReflectionFactor")) {
        shader.material.metallic = to_fraction(shader.number("ReflectionFactor", 1, kMetallic));
    }
}

}  // namespace

void read_classic_material(Shader& shader, const Object& material, Program program) {
    read_diffuse(shader, "DiffuseColor", "DiffuseFactor");
    read_transparency(shader);
    read_emissive(shader, program);
    read_bump_maps(shader, program);
    read_ambient(shader, "AmbientColor");

    // A Lambert in a file that also has a Phong inherits that one's template.
    const std::string_view model = material.record->child("ShadingModel").value().bytes;
    if (program == Program::kBlender) {
        read_principled(shader);
    } else if (model == "lambert" || model == "Lambert") {
        shader.drop(std::array{IdleParameters{"Specular"}, IdleParameters{"Shininess"}});
    } else if (shader.has("ShininessExponent") || shader.has("Shininess") ||
               shader.has("SpecularColor") || shader.has("SpecularFactor") ||
               shader.has("ReflectionFactor")) {
        read_phong(shader, program);
    }

    // These repeat the others, for programs that read FBX 5.
    for (const char* name :
         {"Emissive", "Ambient", "Diffuse", "Specular", "Shininess", "Reflectivity"}) {
        shader.number(name, 0);
    }
    const auto weight_of = [&](std::string_view color, std::string_view factor) {
        return shader.is_textured(factor) || (shader.has(factor) && shader.is_off(factor)) ? factor
                                                                                           : color;
    };
    shader.drop(
        std::array{IdleParameters{"ShadingModel"}, IdleParameters{"MultiLayer"},
                   IdleParameters{"Ambient", weight_of("AmbientColor", "AmbientFactor")},
                   IdleParameters{"Reflection", weight_of("ReflectionColor", "ReflectionFactor")},
                   IdleParameters{"VectorDisplacement", "VectorDisplacementColor"}});
}

}  // namespace kiln::formats::fbx
