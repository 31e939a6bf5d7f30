#include "formats/fbx/textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/trigonometric.hpp>

#include "formats/base64/base64.h"
#include "formats/bytes/format_error.h"
#include "formats/fbx/layer_elements.h"
#include "formats/shader/uv_transform.h"

namespace kiln::formats::fbx {
namespace {

constexpr int kDeepestTexture = 8;

/// The inputs of those maps of 3ds Max that hand an image on as it is: Normal Bump, the choice of
/// an output, and Arnold's bump and normal maps.
constexpr std::array<std::string_view, 4> kPlainInputs{"normal_map", "sourceMap", "bump_map.shader",
                                                       "input.shader"};

std::string path_in(const Record& record) {
    for (const char* name : {"RelativeFilename", "FileName", "Filename"}) {
        if (std::string path = record.child(name).value().text(); !path.empty()) {
            return path;
        }
    }
    return "";
}

/// The OSL and Arnold maps of 3ds Max have their file among their parameters.
std::string path_among_parameters(const Object& texture) {
    for (const Record& property : texture.properties.own()) {
        if (const std::string_view name = last_part(property.value().bytes);
            name == "Filename" || name == "filename") {
            return property.value(kFirstPropertyValue).text();
        }
    }
    return "";
}

/// Reads an embedded image. An ASCII file has it in base64, in several strings.
Buffer read_content(const Record& content) {
    Buffer bytes;
    for (const Value& value : content.values) {
        if (value.kind != Value::Kind::kEscapedText) {
            append(bytes, bytes_of(value.kind == Value::Kind::kText ? value.bytes : ""));
            continue;
        }
        const std::optional<Buffer> part = decode_base64(value.bytes);
        if (!part) {
            throw_damaged("an embedded image is not in base64");
        }
        append(bytes, *part);
    }
    return bytes;
}

struct FoundFile {
    const Object* texture = nullptr;
    bool is_complete = true;  ///< Whether the file is all that the texture shows.
    std::string_view input;
};

/// A layered or a procedural texture has the files among its sources.
FoundFile find_file_texture(const Object& texture, int depth = 0) {
    if (texture.type == "Texture" && !path_in(*texture.record).empty()) {
        return {&texture};
    }
    if (!path_among_parameters(texture).empty()) {
        return {.texture = &texture, .is_complete = false};
    }
    const auto inner = std::ranges::find_if(
        texture.sources, [](const Link& it) { return it.object->type == "Texture"; });
    if (inner == texture.sources.end() || depth >= kDeepestTexture) {
        return {.is_complete = false};
    }
    FoundFile found = find_file_texture(*inner->object, depth + 1);
    const std::string_view input = last_part(inner->property);
    found.is_complete = found.is_complete && texture.sources_of("Texture").size() == 1 &&
                        (input.empty() || std::ranges::count(kPlainInputs, input) > 0);
    found.input = input == "sourceMap" ? found.input : input;
    return found;
}

std::uint32_t uv_set_named(const std::string& name, const Object& geometry) {
    const std::vector<const Record*> sets = find_layers(*geometry.record, "LayerElementUV");
    const auto found = std::ranges::find(
        sets, name, [](const Record* it) { return it->child("Name").value().text(); });
    return found != sets.end() ? static_cast<std::uint32_t>(found - sets.begin()) : 0;
}

/// Blender writes the reciprocal of its scale, and its rotation negated and in radians.
glm::dmat3 uv_matrix(const Properties& texture, Program program) {
    glm::dvec2 scale(texture.vector("Scaling", glm::dvec3(1)));
    double angle = texture.vector("Rotation").z;
    if (program == Program::kBlender) {
        scale = 1.0 / scale;
        angle = -angle;
    } else {
        angle = glm::radians(angle);
    }
    const glm::dmat3 swap({0, 1, 0}, {1, 0, 0}, {0, 0, 1});
    return uv_shift(glm::dvec2(texture.vector("Translation"))) *
           uv_turn(angle, glm::dvec2(texture.vector("TextureRotationPivot"))) *
           uv_scale(scale, glm::dvec2(texture.vector("TextureScalingPivot"))) *
           (texture.integer("UVSwap") != 0 ? swap : glm::dmat3(1));
}

TextureWrap wrap_of(const Properties& texture, std::string_view name) {
    return texture.integer(name) == 1 ? TextureWrap::kClamp : TextureWrap::kRepeat;
}

}  // namespace

Textures::Textures(const Reading& reading) : program_(reading.program) {
    for (const Object& video : reading.graph.objects()) {
        if (Buffer content =
                video.type == "Video" ? read_content(video.record->child("Content")) : Buffer();
            !content.empty()) {
            embedded_.emplace(path_in(*video.record),
                              std::make_shared<const Buffer>(std::move(content)));
        }
    }
}

std::optional<ShaderTexture> Textures::read(const Link& link, const Object& geometry,
                                            Shader& shader) const {
    const FoundFile file = find_file_texture(*link.object);
    if (!file.is_complete) {
        shader.omit(fmt::format(R"({}the texture "{}" on {})",
                                file.texture != nullptr ? "all but one image of " : "",
                                link.object->name, last_part(link.property)),
                    "bake it into one image file");
    }
    if (file.texture == nullptr) {
        return std::nullopt;
    }
    // The bump slots of 3ds Max hold heights, unless a map that reads normals stands between.
    const bool is_height = link.property == "Bump" || file.input == "bump_map.shader" ||
                           (file.input.empty() && link.property.ends_with("bump_map"));
    // On a color, 3ds Max's amount mixes the image with the plain color.
    if (const double amount = file.texture->properties.number("Texture alpha", 1);
        amount > 0 && amount < 1 && link.property == "DiffuseColor") {
        shader.omit(fmt::format(R"(the amount of the texture "{}")", file.texture->name),
                    "mix the color into the image");
    }
    return ShaderTexture{.texture = read_file(*file.texture, geometry, shader),
                         .is_height = is_height};
}

SceneTexture Textures::read_file(const Object& texture, const Object& geometry,
                                 Shader& shader) const {
    const Properties& properties = texture.properties;
    const std::string path = path_in(*texture.record);
    SceneTexture result{
        .path = path.empty() ? path_among_parameters(texture) : path,
        .mapping = {.set = uv_set_named(properties.text("UVSet"), geometry)},
        .sampler = {wrap_of(properties, "WrapModeU"), wrap_of(properties, "WrapModeV")}};

    const auto omit = [&](std::string_view what) {
        shader.omit(fmt::format(R"(the {} of the texture "{}")", what, texture.name),
                    "move the UVs instead");
    };
    const glm::dvec3 rotation = properties.vector("Rotation");
    if (!place_texture(result, uv_matrix(properties, program_)) || rotation.x != 0 ||
        rotation.y != 0) {
        omit("rotation about U or V");
    }
    // FBX numbers its projections from 1 to 5, and has UVs both before and after those.
    if (const std::int64_t type = properties.integer("CurrentMappingType");
        type != 0 && type != 6) {
        omit("projection");
    }
    if (std::ranges::any_of(texture.record->child("Cropping").values,
                            [](const Value& it) { return it.real != 0; })) {
        omit("cropping");
    }

    const Object* video = texture.first_source("Video");
    result.is_sequence = video != nullptr && video->properties.integer("ImageSequence") != 0;
    const auto content = embedded_.find(video != nullptr ? path_in(*video->record) : result.path);
    result.embedded = content != embedded_.end() ? content->second : nullptr;
    return result;
}

}  // namespace kiln::formats::fbx
