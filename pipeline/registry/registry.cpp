// A new kind of asset is a folder beside this one, a program in tools/, and an entry here.
#include "pipeline/registry/registry.h"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

namespace kiln::pipeline {
namespace {

SectionSpec strings_section() {
    return {"strings",
            {{.key = "source",
              .type = SettingType::kLanguage,
              .description = "The language that the game is written in",
              .default_value = "en"},
             {.key = "buffer-size",
              .type = SettingType::kInteger,
              .description = "Pins the language buffer's size, in bytes",
              .least = 1,
              .most = std::numeric_limits<std::uint32_t>::max(),
              .effect = Effect::kLinking}}};
}

SectionSpec tags_section() {
    return {.name = "tags",
            .settings = {{.key = "type",
                          .type = SettingType::kChoice,
                          .description = "What the tag stands for",
                          .choices = {"text", "number", "label", "style"},
                          .effect = Effect::kCombining,
                          .required = true},
                         {.key = "max-chars",
                          .type = SettingType::kInteger,
                          .description = "The most characters that the game puts here",
                          .least = 1,
                          .most = 10000,
                          .effect = Effect::kCombining,
                          .only_for = "text"},
                         {.key = "max",
                          .type = SettingType::kInteger,
                          .description = "The largest number that the game puts here",
                          .least = 0,
                          .most = std::numeric_limits<std::int64_t>::max(),
                          .effect = Effect::kCombining,
                          .only_for = "number"},
                         {.key = "labels",
                          .type = SettingType::kGlob,
                          .description = "The labels of the strings that the game puts here",
                          .effect = Effect::kCombining,
                          .only_for = "label",
                          .required = true}},
            .named = true};
}

ConverterSpec text_converter() {
    return {.name = "text",
            .summary = "Checks string sheets, and compiles one table for each language",
            // All but the first are claimed in order to tell their author what to save them as.
            .extensions = {"xml", "xlsx", "xlsm", "xls", "ods", "csv", "tsv"},
            .folder = "strings/",
            .sections = {strings_section(), tags_section()}};
}

ConverterSpec texture_converter() {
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
                               .choices = {"color", "data", "normal"}}}};
}

ConverterSpec scene_converter() {
    return {.name = "scene",
            .summary = "Converts scenes, with their skins and clips",
            .extensions = {"fbx", "gltf", "glb", "dae", "obj", "ply", "stl", "3ds"}};
}

}  // namespace

Converters registered_converters() {
    static const std::array kConverters{text_converter(), texture_converter(), scene_converter()};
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
