#include "formats/maya/shading/shaders.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/shading/textures.h"
#include "formats/shader/layers.h"
#include "formats/shader/phong.h"
#include "formats/shader/surfaces.h"

namespace kiln::formats::maya {
namespace {

using enum TextureSlot;

/// These attributes are not parameters. Every node has the first few, and the last two list a
/// hardware shader's inputs.
constexpr auto kBookkeeping =
    std::to_array<std::string_view>({"cch", "fzn", "ihi", "omo", "upar", "vpar"});

void read_transparency(Shader& shader, std::string_view name) {
    shader.invert(name);
    set_opacity(shader.material, mean(shader.color(name, glm::dvec3(1), kOpacity)));
}

void read_lambert(Shader& shader) {
    read_diffuse(shader, "color", "diffuse");
    read_transparency(shader, "transparency");
    set_emission(shader.material, shader.color("incandescence", glm::dvec3(0), kEmissive));
    read_normal_map(shader, "normalCamera");
    read_ambient(shader, "ambientColor");
    if (shader.has("specularColor")) {
        read_specular(shader, "specularColor", 1);
    }
}

void read_phong(Shader& shader) {
    read_lambert(shader);
    read_exponent(shader, "cosinePower");
}

void read_phong_e(Shader& shader) {
    read_lambert(shader);
    shader.material.roughness = to_fraction(shader.number("roughness", 0.5, kRoughness));
}

/// Blinn's eccentricity is the width of a GGX highlight, and roughness is the root of that.
void read_blinn(Shader& shader) {
    read_lambert(shader);
    shader.material.roughness =
        std::sqrt(to_fraction(shader.number("eccentricity", 0.3, kRoughness)));
}

void read_unlit(Shader& shader) {
    shader.material.is_unlit = true;
    set_base_color(shader.material, shader.color("outColor", glm::dvec3(0), kBaseColor));
    read_transparency(shader, "outTransparency");
}

struct ShaderType {
    void (*read)(Shader&) = nullptr;

    /// Whether the file gives its parameters their whole names, so that they need no schema.
    bool names_parameters = false;
};

const std::map<std::string_view, ShaderType> kShaderTypes{
    {"lambert", {read_lambert}},
    {"phong", {read_phong}},
    {"phongE", {read_phong_e}},
    {"anisotropic", {read_phong_e}},
    {"blinn", {read_blinn}},
    {"surfaceShader", {read_unlit}},
    {"standardSurface", {read_standard_surface}},
    {"openPBRSurface", {read_open_pbr}},
    {"aiStandardSurface", {read_standard_surface, true}},
    {"StingrayPBS", {read_stingray, true}}};

/// Returns the numbers of a setting that no schema describes, or none if it holds anything else.
std::vector<double> loose_numbers(const Setting& setting) {
    std::vector<double> numbers;
    try {
        for (Words words(setting.values); !words.empty();) {
            if (words.at_string() || numbers.size() == 4) {
                return {};
            }
            numbers.push_back(words.number());
        }
    } catch (const FormatError&) {
        return {};
    }
    return numbers;
}

class ShaderReader {
public:
    ShaderReader(const Node& node, const Geometry& geometry, Reading& reading)
        : node_(node),
          reading_(reading),
          shader_({.name = node.name}, reading.scene.omissions),
          inputs_(reading, geometry, shader_) {}

    SceneMaterial read(const Node& group) && {
        const auto found = kShaderTypes.find(node_.type);
        const ShaderType type =
            found != kShaderTypes.end() ? found->second : ShaderType{.names_parameters = true};
        for (const auto& [name, info] : *node_.schema) {
            if (name == info.name && info.unit != Unit::kData && !schema_of("").contains(name)) {
                read_parameter(info);
            }
        }
        read_added(type.read == nullptr || type.read == read_stingray);
        if (type.names_parameters) {
            read_unlisted();
        } else {
            report_unlisted();
        }
        if (type.read != nullptr) {
            type.read(shader_);
        } else {
            read_unknown_shader(shader_, node_.type);
        }
        read_group(group);
        return std::move(shader_).finish();
    }

private:
    void read_parameter(const AttributeInfo& info) {
        if (is_viewport_texture(info.name)) {
            return;
        }
        const std::optional<glm::dvec3> plain = inputs_.plain_value(node_, info.name);
        const glm::dvec3 value = plain.value_or(info.absent);
        SceneProperty property{.name = info.name, .numbers = {value.x, value.y, value.z}};
        property.numbers.resize(std::max(info.part_count, 1));
        shader_.set(std::move(property),
                    !plain || !reading_.evaluator.is_changed(node_, info.name));
        if (!plain) {
            connect(std::string_view(info.name));
        }
    }

    void connect(const Attribute& attribute) {
        if (std::optional<ShaderTexture> texture = inputs_.texture_into(node_, attribute)) {
            shader_.connect(attribute.name, std::move(*texture));
        }
    }

    /// A shader that is built from a graph or a source file adds its parameters as an artist would.
    void read_added(bool are_parameters) {
        for (const AddedAttribute& added : node_.added) {
            const AttributeInfo& info = *node_.find(added.name);
            if (info.part != Attribute::kNone || added.is_hidden) {
                continue;
            }
            if (are_parameters && info.unit != Unit::kData) {
                read_parameter(info);
            } else if (const Node* source = source_of(&node_, info.name);
                       source != nullptr && source->type == "file") {
                keep_texture(node_, info.name);
            } else if (std::optional<SceneProperty> property =
                           read_property(node_, added, kNoIndex, reading_)) {
                shader_.set_custom(std::move(*property));
            }
        }
    }

    void keep_texture(const Node& node, std::string_view attribute) {
        if (std::optional<ShaderTexture> texture = inputs_.texture_into(node, attribute)) {
            texture->parameter = attribute;
            shader_.keep_texture(std::move(*texture));
        }
    }

    bool is_unlisted(const Attribute& attribute) const {
        return node_.find(attribute.name) == nullptr && !is_renderers_attribute(attribute.name) &&
               !is_viewport_texture(attribute.name);
    }

    void read_unlisted() {
        for (const Setting& setting : node_.unknown_settings) {
            if (is_unlisted(setting.attribute) &&
                std::ranges::count(kBookkeeping, setting.attribute.name) == 0) {
                shader_.set({.name = std::string(setting.attribute.name),
                             .numbers = loose_numbers(setting)});
            }
        }
        for (const auto& [attribute, source] : node_.inputs) {
            if (is_unlisted(attribute) && source.attribute.name != "msg") {
                connect(attribute);
            }
        }
    }

    void report_unlisted() {
        inputs_.report_unknown_settings(node_);
        for (const auto& [attribute, source] : node_.inputs) {
            if (is_unlisted(attribute) && source.attribute.name != "msg") {
                inputs_.omit(node_, attribute.name, "break its connection");
            }
        }
    }

    void read_group(const Node& group) {
        if (std::optional<ShaderTexture> map = inputs_.texture_into(group, "displacementShader")) {
            shader_.connect("displacement", std::move(*map));
            read_displacement(shader_, "displacement");
        }
        if (group.any_input("volumeShader") != nullptr) {
            inputs_.omit(group, "volumeShader", "break its connection");
        }
    }

    const Node& node_;
    Reading& reading_;
    Shader shader_;
    ShadingInputs inputs_;
};

}  // namespace

SceneMaterial read_material(const Node& group, const Node& surface, const Geometry& geometry,
                            Reading& reading) {
    return ShaderReader(surface, geometry, reading).read(group);
}

}  // namespace kiln::formats::maya
