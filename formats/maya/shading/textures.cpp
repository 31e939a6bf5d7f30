#include "formats/maya/shading/textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/needs_maya.h"

namespace kiln::formats::maya {
namespace {

constexpr int kLongestChain = 32;

/// Returns the color as it is, or one of its parts three times over.
glm::dvec3 part_of(const glm::dvec3& color, int part) {
    return part == Attribute::kNone ? color : glm::dvec3(color[part]);
}

}  // namespace

const Node* source_of(const Node* node, std::string_view attribute) {
    const Plug* plug = node != nullptr ? node->any_input(attribute) : nullptr;
    return plug != nullptr ? plug->node : nullptr;
}

bool is_renderers_attribute(std::string_view name) {
    return std::ranges::any_of(std::array{"ai_", "mi", "vr", "rman"},
                               [&](const char* it) { return name.starts_with(it); });
}

void ShadingInputs::omit(const Node& node, std::string_view attribute, std::string_view fix) {
    shader_.omit(fmt::format("\"{}.{}\"", node.name, attribute), fix);
}

void ShadingInputs::report_unknown_settings(const Node& node) {
    for (const Setting& unknown : node.unknown_settings) {
        if (!is_renderers_attribute(unknown.attribute.name)) {
            omit(node, unknown.attribute.name, "set it back to its default");
        }
    }
}

std::optional<glm::dvec3> ShadingInputs::plain_value(const Node& node, std::string_view attribute) {
    if (const Node* source = source_of(&node, attribute);
        source != nullptr && source->type == "file") {
        return std::nullopt;
    }
    Evaluator& evaluator = reading_.evaluator;
    try {
        return node.find(attribute)->part_count > 0
                   ? reading_.still(node, attribute, evaluator.vector(node, attribute))
                   : glm::dvec3(reading_.still(node, attribute, evaluator.number(node, attribute)));
    } catch (const NeedsMaya&) {
        return std::nullopt;
    }
}

glm::dvec3 ShadingInputs::setting(const Node& node, std::string_view attribute) {
    const std::optional<glm::dvec3> value = plain_value(node, attribute);
    if (!value) {
        omit(node, attribute, "give it a plain value");
    }
    return value.value_or(node.find(attribute)->absent);
}

std::optional<ShaderTexture> ShadingInputs::texture_into(const Node& node,
                                                         const Attribute& attribute) {
    if (const Plug* exact = node.input(attribute)) {
        return texture_from(*exact);
    }
    if (attribute.part == Attribute::kNone) {
        return from_parts(node, attribute.name);
    }
    const Plug* whole = node.input(attribute.with_part(Attribute::kNone));
    return whole != nullptr
               ? texture_from({whole->node, whole->attribute.with_part(attribute.part)})
               : std::nullopt;
}

/// Artists connect one channel to all three parts of a color, or each channel to its own.
std::optional<ShaderTexture> ShadingInputs::from_parts(const Node& node,
                                                       std::string_view attribute) {
    const Plug* first = node.any_input(attribute);
    if (first == nullptr) {
        return std::nullopt;
    }
    bool are_same = true;
    bool are_in_order = true;
    for (int part = 0; part < 3; ++part) {
        const Plug* source = node.input(Attribute(attribute).with_part(part));
        are_same = are_same && source != nullptr && *source == *first;
        are_in_order = are_in_order && source != nullptr &&
                       *source == Plug{first->node, first->attribute.with_part(part)};
    }
    if (!are_same && !are_in_order) {
        shader_.omit(
            fmt::format("the wiring of single channels to \"{}.{}\"", node.name, attribute),
            kPaintIt);
    }
    return texture_from(are_same ? *first
                                 : Plug{first->node, first->attribute.with_part(Attribute::kNone)});
}

std::optional<ShaderTexture> ShadingInputs::texture_from(const Plug& plug) {
    ++depth_;
    std::optional<ShaderTexture> texture = follow(plug);
    --depth_;
    return texture;
}

std::optional<ShaderTexture> ShadingInputs::follow(const Plug& plug) {
    const Node& node = *plug.node;
    const std::string_view type = depth_ < kLongestChain ? std::string_view(node.type) : "";
    if (type == "file") {
        return from_file(node, plug.attribute);
    }
    if (type == "reverse") {
        std::optional<ShaderTexture> texture =
            texture_into(node, Attribute("input").with_part(plug.attribute.part));
        if (texture) {
            texture->invert();
        }
        return texture;
    }
    if (type == "multiplyDivide" && setting(node, "operation").x == 1) {
        return from_product(plug);
    }
    // The choices are a bump map, and normals in tangent space and in object space.
    if (type == "bump2d" && setting(node, "bumpInterp").x < 2) {
        return from_bump(node, "bumpValue", "bumpDepth", setting(node, "bumpInterp").x == 0);
    }
    if (type == "aiNormalMap") {
        return from_bump(node, "input", "strength", false);
    }
    if (type == "aiBump2d") {
        return from_bump(node, "bumpMap", "bumpHeight", true);
    }
    if (type == "displacementShader" && node.any_input("vectorDisplacement") == nullptr) {
        return from_bump(node, "displacement", "scale", true);
    }
    shader_.omit(
        fmt::format("the {} \"{}\"", node.type, node.name),
        type == "bump2d" ? "use normals in tangent space" : "convert it to a file texture");
    return std::nullopt;
}

std::optional<ShaderTexture> ShadingInputs::from_product(const Plug& plug) {
    const Node& node = *plug.node;
    const int part = plug.attribute.part;
    const bool is_first_plain = plain_value(node, "input1").has_value();
    std::optional<ShaderTexture> texture =
        texture_into(node, Attribute(is_first_plain ? "input2" : "input1").with_part(part));
    if (texture) {
        const glm::dvec3 factor =
            part_of(setting(node, is_first_plain ? "input1" : "input2"), part);
        texture->scale *= factor;
        texture->offset *= factor;
    }
    return texture;
}

std::optional<ShaderTexture> ShadingInputs::from_bump(const Node& node, std::string_view input,
                                                      std::string_view strength, bool is_height) {
    report_unknown_settings(node);
    // A normal map is connected by its alpha, and Maya then reads its colors.
    const Plug* source = node.any_input(input);
    std::optional<ShaderTexture> texture =
        !is_height && source != nullptr && source->node->type == "file"
            ? from_file(*source->node, "outColor")
            : texture_into(node, input);
    if (texture) {
        texture->is_height = is_height;
        texture->strength = std::clamp(setting(node, strength).x, -1e6, 1e6);
    }
    return texture;
}

std::optional<ShaderTexture> ShadingInputs::from_file(const Node& file, const Attribute& output) {
    ShaderTexture result{
        {.path = stored_text(file, "fileTextureName"), .named_in = std::string(file.file)}};
    SceneTexture& texture = result.texture;
    if (texture.path.empty()) {
        return std::nullopt;
    }
    report_unknown_settings(file);
    texture.is_sequence = setting(file, "useFrameExtension").x != 0;
    if (setting(file, "uvTilingMode").x != 0) {
        omit(file, "uvTilingMode", "give each tile a material of its own");
    }
    if (setting(file, "filterType").x == 0) {
        texture.sampler = {.mag_filter = TextureFilter::kNearest,
                           .min_filter = TextureFilter::kNearest,
                           .mip_filter = MipFilter::kNone};
    }
    if (const Node* placement = source_of(&file, "uvCoord");
        placement != nullptr && placement->type == "place2dTexture") {
        read_placement(*placement, texture);
    } else if (placement != nullptr) {
        shader_.omit(fmt::format("the {} \"{}\"", placement->type, placement->name), kMoveUvs);
    }
    read_balance(file, output, result);
    return result;
}

/// Reads which channel the output gives, and what the file node does to it.
void ShadingInputs::read_balance(const Node& file, const Attribute& output, ShaderTexture& result) {
    SceneTexture& texture = result.texture;
    if (setting(file, "invert").x != 0) {
        result.invert();
    }
    glm::dvec3 gain;
    glm::dvec3 offset;
    if (output.name == "outAlpha" || output.name == "outTransparency") {
        // An image without alpha is opaque, but gives its brightness where any number will do.
        const bool reads_alpha = setting(file, "alphaIsLuminance").x == 0;
        texture.prefers_alpha = reads_alpha && output.name == "outAlpha";
        texture.channel =
            reads_alpha && !texture.prefers_alpha ? TextureChannel::kAlpha : TextureChannel::kRgb;
        gain = setting(file, "alphaGain");
        offset = setting(file, "alphaOffset");
    } else {
        texture.channel = static_cast<TextureChannel>(output.part + 1);
        gain = part_of(setting(file, "colorGain"), output.part) *
               std::exp2(std::min(setting(file, "exposure").x, 30.0));
        offset = part_of(setting(file, "colorOffset"), output.part);
    }
    result.scale *= gain;
    result.offset = result.offset * gain + offset;
    if (output.name == "outTransparency") {
        result.invert();
    }
}

}  // namespace kiln::formats::maya
