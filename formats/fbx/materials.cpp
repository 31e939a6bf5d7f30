// Every material has FBX's own properties. Maya and 3ds Max add those of their other shaders, under
// names such as "Maya|baseColor", and those are the ones that count.
#include "formats/fbx/materials.h"

#include <algorithm>
#include <array>

#include "formats/fbx/property_values.h"
#include "formats/fbx/shaders.h"
#include "formats/shader/surfaces.h"

namespace kiln::formats::fbx {
namespace {

/// A shader is known by a parameter that no other has.
struct KnownShader {
    std::string_view parameter;
    void (*read)(Shader&);
};

constexpr std::array kKnownShaders{KnownShader{"use_color_map", read_stingray},
                                   KnownShader{"TEX_color_map", read_stingray},
                                   KnownShader{"geometry_thin_walled", read_max_open_pbr},
                                   KnownShader{"baseMetalness", read_open_pbr},
                                   KnownShader{"specularRoughness", read_standard_surface},
                                   KnownShader{"trans_ior", read_max_physical},
                                   KnownShader{"useGlossiness", read_max_pbr},
                                   KnownShader{"enableClearCoat", read_max_gltf}};

/// A property whose name starts with one of these is no parameter, or is read together with a
/// texture.
constexpr auto kBookkeeping = std::to_array<std::string_view>(
    {"TypeId", "ClassID", "SuperClassID", "ORIGINAL_MTL", "mapM", "normalCameraUsedAs",
     "normalCameraFactor", "TheList", "Shader Version", "hardwareShader", "DefaultKeyingGroup",
     "MultiTake"});

/// These properties are FBX's own, though MotionBuilder marks them as the artist's.
constexpr auto kOldProperties = std::to_array<std::string_view>(
    {"Emissive", "Ambient", "Diffuse", "Specular", "Shininess", "Opacity", "Reflectivity"});

/// A group of properties has no value, and nor does a property that only takes a texture.
bool has_value(const Record& property) {
    const std::string_view type = property.value(1).bytes;
    return property.values.size() > kFirstPropertyValue && type != "Compound" &&
           !type.starts_with("Reference");
}

bool is_bookkeeping(std::string_view name) {
    return is_viewport_texture(name) || name.ends_with("_map_on") || name.ends_with(".connected") ||
           std::ranges::any_of(kBookkeeping,
                               [&](std::string_view it) { return name.starts_with(it); });
}

/// Returns the parameter that a texture on this property takes the place of.
std::string_view parameter_of(std::string_view property) {
    const std::string_view name = last_part(property);
    for (const std::string_view ending : {"_map", "_Map", "Map", ".shader"}) {
        if (property.starts_with("3dsMax|") && name.ends_with(ending)) {
            return name.substr(0, name.size() - ending.size());
        }
    }
    return name.empty() ? "DiffuseColor" : name;
}

void set_parameter(const Record& record, Shader& shader, bool is_default) {
    if (const std::string_view name = last_part(record.value().bytes);
        has_value(record) && !is_bookkeeping(name)) {
        SceneProperty value = read_property(record);
        value.name = name;
        shader.set(std::move(value), is_default);
    }
}

/// Maya's bump2d node is written as two properties beside the one that it feeds.
void read_bump_node(const Properties& properties, const std::string& property,
                    ShaderTexture& texture) {
    if (last_part(property) == "normalCamera" && properties.find(property + "UsedAs") != nullptr) {
        const double factor = properties.number(property + "Factor");
        texture.is_height = properties.integer(property + "UsedAs") == 0;
        texture.strength = std::isnormal(factor) ? std::clamp(factor, -1e6, 1e6) : 1;
    }
}

/// FBX does not say which channel of an image is the opacity.
void choose_opacity_channel(SceneMaterial& material) {
    for (SceneTexture& texture : material.textures) {
        texture.prefers_alpha =
            texture.slot == TextureSlot::kOpacity && texture.channel == TextureChannel::kRgb;
    }
}

/// Maya can feed roughness and metalness from two channels of one image, and its export forgets
/// which.
void report_packed_channels(Shader& shader) {
    const std::vector<SceneTexture>& textures = shader.material.textures;
    const auto rough = std::ranges::find(textures, TextureSlot::kRoughness, &SceneTexture::slot);
    const auto metal = std::ranges::find(textures, TextureSlot::kMetallic, &SceneTexture::slot);
    if (rough != textures.end() && metal != textures.end() && rough->path == metal->path &&
        rough->channel == TextureChannel::kRgb) {
        shader.omit("the choice of channels for roughness and metalness",
                    "FBX does not record it, so give each an image of its own");
    }
}

}  // namespace

std::vector<std::uint32_t> Materials::of(const Object& model, const Object& geometry) {
    std::vector<std::uint32_t> indices;
    for (const Object* material : model.sources_of("Material")) {
        const auto [index, is_new] = indices_.try_emplace(material, indices_.size());
        if (is_new) {
            choose_opacity_channel(
                reading_.scene.materials.emplace_back(read_material(*material, geometry)));
        }
        indices.push_back(index->second);
    }
    return indices;
}

SceneMaterial Materials::read_material(const Object& object, const Object& geometry) {
    Shader shader({.name = object.name}, reading_.scene.omissions);
    const bool has_vendors = fill(shader, Part::kVendors, object, geometry);
    const auto known = std::ranges::find_if(
        kKnownShaders, [&](const KnownShader& it) { return shader.has(it.parameter); });
    if (known != kKnownShaders.end()) {
        known->read(shader);
    } else {
        // For a shader of its own, 3ds Max fills FBX's properties with a likeness.
        Shader classic({.name = object.name}, reading_.scene.omissions);
        fill(classic, Part::kClassic, object, geometry);
        read_classic_material(classic, object, reading_.program);
        shader.material = std::move(classic).finish();
        if (has_vendors) {
            read_unknown_shader(shader, "");
        }
    }
    if (reading_.program == Program::kMaya) {
        report_packed_channels(shader);
    }
    read_custom(shader, object, geometry);
    return std::move(shader).finish();
}

Materials::Part Materials::part_of(const Record* property, std::string_view name) {
    if (name.starts_with("Maya|") || name.starts_with("3dsMax|")) {
        return Part::kVendors;
    }
    if (property != nullptr && is_user_property(*property) && !is_bookkeeping(name) &&
        std::ranges::count(kOldProperties, name) == 0) {
        return Part::kCustom;
    }
    return name.find('|') != std::string_view::npos ? Part::kVendors : Part::kClassic;
}

bool Materials::fill(Shader& shader, Part part, const Object& object, const Object& geometry) {
    const Properties& properties = object.properties;
    bool has_any = false;
    for (const Record& record : properties.inherited()) {
        if (part == Part::kClassic) {
            set_parameter(record, shader, true);
        }
    }
    for (const Record& record : properties.own()) {
        if (part_of(&record, record.value().bytes) == part) {
            set_parameter(record, shader, false);
            has_any =
                has_any || (has_value(record) && !is_bookkeeping(last_part(record.value().bytes)));
        }
    }
    for (const Link& link : object.sources) {
        const std::string property(link.property);
        if (!link.object->type.ends_with("Texture") ||
            part_of(properties.find(property), property) != part ||
            is_bookkeeping(last_part(property)) || properties.integer(property + "_on", 1) == 0) {
            continue;
        }
        has_any = true;
        if (std::optional<ShaderTexture> texture = textures_.read(link, geometry, shader)) {
            read_bump_node(properties, property, *texture);
            connect(shader, parameter_of(property), std::move(*texture));
        }
    }
    return has_any;
}

void Materials::connect(Shader& shader, std::string_view name, ShaderTexture texture) {
    if (shader.is_textured(name)) {
        shader.omit("a second texture on " + std::string(name), "bake them into one image file");
    } else {
        shader.connect(name, std::move(texture));
    }
}

void Materials::read_custom(Shader& shader, const Object& object, const Object& geometry) {
    for (const Record& record : object.properties.own()) {
        if (part_of(&record, record.value().bytes) == Part::kCustom && has_value(record)) {
            shader.set_custom(read_property(record));
        }
    }
    for (const Link& link : object.sources) {
        if (!link.object->type.ends_with("Texture") ||
            part_of(object.properties.find(link.property), link.property) != Part::kCustom) {
            continue;
        }
        if (std::optional<ShaderTexture> texture = textures_.read(link, geometry, shader)) {
            texture->parameter = link.property;
            shader.keep_texture(std::move(*texture));
        }
    }
}

}  // namespace kiln::formats::fbx
