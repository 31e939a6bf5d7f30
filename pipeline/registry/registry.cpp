// A new kind of asset is a folder beside this one, a program in tools/, and an entry here.
#include "pipeline/registry/registry.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "pipeline/registry/scene_spec.h"
#include "pipeline/registry/text_spec.h"

namespace kiln::pipeline {
namespace {

ConverterSpec texture_spec() {
    return {.name = "texture",
            .summary = "Converts pictures to textures with mips",
            .extensions = {"tga", "png", "iff", "psd", "pic", "jpg", "jpeg", "tif", "tiff", "bmp",
                           "exr", "hdr"},
            .modules = {"kiln-oiio.so"},
            .rule_settings = {{.key = "format",
                               .type = SettingType::kChoice,
                               .description = "How the pixels are stored",
                               .default_value = "rgba8",
                               .choices = {"rgba8", "bc1", "bc3", "bc4", "bc5"}},
                              {.key = "mips",
                               .type = SettingType::kBoolean,
                               .description = "Whether to add the full chain of smaller levels",
                               .default_value = "true"},
                              {.key = "usage",
                               .type = SettingType::kChoice,
                               .description = "What the pixels mean",
                               .choices = {"color", "data", "normal"}}},
            .used_kind = Kind::kTexture,
            .plain_use = "color"};
}

}  // namespace

Converters registered_converters() {
    static const std::array kConverters{text_spec(), texture_spec(), scene_spec()};
    return kConverters;
}

const ConverterSpec& registered_converter(std::string_view name) {
    const Converters converters = registered_converters();
    const auto found = std::ranges::find(converters, name, &ConverterSpec::name);
    if (found == converters.end()) {
        throw std::invalid_argument("no converter is named " + std::string(name));
    }
    return *found;
}

}  // namespace kiln::pipeline
