// A new kind of asset is a folder beside this one, a program in tools/, and an entry here.
#include "pipeline/registry/registry.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "pipeline/core/settings/own_sections.h"
#include "pipeline/registry/scene_spec.h"
#include "pipeline/registry/sound_spec.h"
#include "pipeline/registry/text_spec.h"
#include "pipeline/registry/texture_spec.h"

namespace kiln::pipeline {

namespace {

ConverterSpec map_spec() {
    return {.name = "map",
            .summary = "Converts Tiled's maps",
            .owners = "Designers",
            .extensions = {"tmx"},
            .modules = {"kiln-oiio.so"},
            .finds_sources = true};
}

ConverterSpec terrain_spec() {
    return {.name = "terrain",
            .summary = "Makes terrains from heightmaps or seeds",
            .owners = "Designers",
            .extensions = {"terrain"},
            .modules = {"kiln-oiio.so"}};
}

ConverterSpec table_spec() {
    return {.name = "table",
            .summary = "Checks designers' tables, and packs them as arrays of structs",
            .owners = "Designers",
            .extensions = {"xlsx", "xlsm", "xml", "csv", "tsv", "xls", "xlsb", "ods", "numbers"},
            .folder = "tables/"};
}

ConverterSpec raw_spec() {
    using enum SettingType;
    return {.name = "raw",
            .summary = "Packs files as they are, or what a studio's own command makes of them",
            .owners = "Programmers",
            .claiming_keys = {"command", "copy"},
            .rule_settings = {
                {.key = "command",
                 .type = kWords,
                 .description = "A program and its arguments, with `{in}`, `{out}` and "
                                "`{depfile}`, which make a raw entry",
                 .see = "shipping.md"},
                {.key = "copy",
                 .type = kBoolean,
                 .description = "Whether the file becomes a raw entry as it is",
                 .see = "shipping.md"},
                {.key = "keep-extension",
                 .type = kBoolean,
                 .description = "Whether a raw entry's name keeps the file's extension"}}};
}

ConverterSpec compressible(ConverterSpec spec) {
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

Converters registered_converters() {
    static const std::array kConverters{text_spec(),
                                        compressible(texture_spec()),
                                        compressible(scene_spec()),
                                        compressible(map_spec()),
                                        compressible(terrain_spec()),
                                        table_spec(),
                                        compressible(sound_spec()),
                                        compressible(raw_spec())};
    return kConverters;
}

std::vector<SectionSpec> registered_sections() {
    std::vector<SectionSpec> sections = own_sections();
    for (const ConverterSpec& converter : registered_converters()) {
        std::ranges::copy(converter.sections, std::back_inserter(sections));
    }
    return sections;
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
