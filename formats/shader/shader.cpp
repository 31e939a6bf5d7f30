#include "formats/shader/shader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace kiln::formats {
namespace {

std::string key_of(std::string_view name) {
    std::string key;
    for (const char letter : name) {
        if (letter != '_') {
            key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return key;
}

/// Products of such numbers still fit in a float.
double bounded(double number) { return std::isnan(number) ? 0 : std::clamp(number, -1e9, 1e9); }

TextureContent content_by_name(std::string_view name) {
    constexpr std::array kDataWords{"rough",  "gloss",    "metal", "weight", "factor", "occlusion",
                                    "height", "displace", "bump",  "aniso",  "ior",    "mask"};
    const std::string key = key_of(name);
    const auto has_word = [&](const char* word) { return key.find(word) != std::string::npos; };
    if (has_word("normal")) {
        return TextureContent::kNormal;
    }
    return std::ranges::any_of(kDataWords, has_word) ? TextureContent::kData
                                                     : TextureContent::kColor;
}

}  // namespace

bool are_close(const glm::dvec3& a, const glm::dvec3& b) { return glm::distance(a, b) < 1e-5; }

void ShaderTexture::invert() {
    scale = -scale;
    offset = 1.0 - offset;
}

Shader::Shader(SceneMaterial initial, std::vector<std::string>& omissions)
    : material(std::move(initial)), omissions_(omissions) {}

const Shader::Parameter* Shader::find(std::string_view name) const {
    const auto found = parameters_.find(key_of(name));
    return found != parameters_.end() && !name.empty() ? &found->second : nullptr;
}

Shader::Parameter* Shader::find(std::string_view name) {
    const auto found = parameters_.find(key_of(name));
    return found != parameters_.end() && !name.empty() ? &found->second : nullptr;
}

void Shader::set(SceneProperty value, bool is_default) {
    std::ranges::transform(value.numbers, value.numbers.begin(), bounded);
    Parameter& parameter = parameters_[key_of(value.name)];
    parameter.value = std::move(value);
    parameter.is_taken = is_default;
}

void Shader::connect(std::string_view name, ShaderTexture texture) {
    texture.parameter = name;
    Parameter& parameter = parameters_[key_of(name)];
    parameter.texture = std::move(texture);
    parameter.is_textured = true;
}

void Shader::invert(std::string_view name) {
    if (Parameter* parameter = find(name)) {
        for (double& number : parameter->value.numbers) {
            number = 1 - number;
        }
        if (parameter->texture) {
            parameter->texture->invert();
        }
    }
}

bool Shader::has(std::string_view name) const { return find(name) != nullptr; }

bool Shader::is_textured(std::string_view name) const {
    const Parameter* parameter = find(name);
    return parameter != nullptr && parameter->is_textured;
}

bool Shader::is_off(std::string_view name) const {
    const Parameter* parameter = find(name);
    if (parameter == nullptr) {
        return true;
    }
    // The fourth number of a color is its alpha.
    const std::span<const double> numbers = parameter->value.numbers;
    return !parameter->is_textured &&
           std::ranges::all_of(numbers.first(std::min<std::size_t>(numbers.size(), 3)),
                               [](double it) { return it == 0; });
}

glm::dvec3 Shader::color(std::string_view name, const glm::dvec3& absent) {
    Parameter* parameter = find(name);
    if (parameter == nullptr || parameter->value.numbers.empty()) {
        return absent;
    }
    parameter->is_taken = true;
    const std::vector<double>& numbers = parameter->value.numbers;
    const auto part = [&](std::size_t at) { return numbers[std::min(at, numbers.size() - 1)]; };
    return {part(0), part(1), part(2)};
}

double Shader::number(std::string_view name, double absent) {
    return color(name, glm::dvec3(absent)).x;
}

glm::dvec3 Shader::color(std::string_view name, const glm::dvec3& absent,
                         const TextureTarget& target) {
    const glm::dvec3 stored = color(name, absent);
    std::optional<ShaderTexture> texture = take_texture(name);
    return texture ? add_texture(std::move(*texture), target) : stored;
}

double Shader::number(std::string_view name, double absent, const TextureTarget& target) {
    return color(name, glm::dvec3(absent), target).x;
}

double Shader::weight(std::string_view name, double absent) {
    const double stored = number(name, absent);
    return is_textured(name) ? 1 : stored;
}

std::optional<ShaderTexture> Shader::take_texture(std::string_view name) {
    Parameter* parameter = find(name);
    return parameter != nullptr ? std::exchange(parameter->texture, std::nullopt) : std::nullopt;
}

/// A pack multiplies a texture, or 1 minus it, by a factor, and adds nothing.
glm::dvec3 Shader::add_texture(ShaderTexture source, const TextureTarget& target) {
    SceneTexture& texture = source.texture;
    glm::dvec3 factor = source.scale;
    if (!are_close(source.offset, glm::dvec3(0))) {
        texture.is_inverted = mean(source.scale) < 0;
        factor = texture.is_inverted ? source.offset : glm::dvec3(1);
        if (!are_close(source.offset, -source.scale)) {
            omit(fmt::format("the gain and offset on {}", source.parameter),
                 "paint them into the image");
        }
    }
    texture.slot = target.slot;
    texture.property = target.property;
    texture.content = target.content;
    if (target.slot != TextureSlot::kProperty && material.has_slot(target.slot)) {
        texture.slot = TextureSlot::kProperty;
        texture.property = source.parameter;
        texture.content = content_by_name(source.parameter);
    }
    material.textures.push_back(std::move(texture));
    return {bounded(factor.r), bounded(factor.g), bounded(factor.b)};
}

void Shader::keep_texture(ShaderTexture source) {
    const std::string name = source.parameter;
    const TextureContent content = source.is_height ? TextureContent::kData : content_by_name(name);
    if (const glm::dvec3 factor = add_texture(std::move(source), {name, content});
        !are_close(factor, glm::dvec3(1))) {
        keep(name, factor);
    }
}

void Shader::keep(std::string_view name, double value) {
    material.properties.push_back({.name = std::string(name), .numbers = {bounded(value)}});
}

void Shader::keep(std::string_view name, const glm::dvec3& value) {
    material.properties.push_back(
        {.name = std::string(name), .numbers = {value.r, value.g, value.b}});
}

void Shader::drop(std::string_view prefix) {
    const std::string key = key_of(prefix);
    auto parameter = parameters_.lower_bound(key);
    while (parameter != parameters_.end() && parameter->first.starts_with(key)) {
        parameter = parameters_.erase(parameter);
    }
}

void Shader::drop(std::span<const IdleParameters> idle) {
    // The parameters are dropped only at the end, since a weight may itself be among them.
    std::vector<std::string_view> prefixes;
    for (const auto& [prefix, weight_name] : idle) {
        if (is_off(weight_name)) {
            prefixes.push_back(prefix);
        }
    }
    for (const std::string_view prefix : prefixes) {
        drop(prefix);
    }
}

void Shader::omit(std::string_view what, std::string_view fix) {
    omissions_.push_back(
        fmt::format(R"(in the material "{}", {} is left out; {})", material.name, what, fix));
}

SceneMaterial Shader::finish() && {
    for (auto& [key, parameter] : parameters_) {
        SceneProperty& value = parameter.value;
        if (parameter.texture) {
            keep_texture(std::move(*parameter.texture));
        } else if (!parameter.is_taken && !parameter.is_textured &&
                   (!value.numbers.empty() || !value.text.empty())) {
            material.properties.push_back(std::move(value));
        }
    }
    std::ranges::move(customs_, std::back_inserter(material.properties));
    return std::move(material);
}

}  // namespace kiln::formats
