// A new kind of asset is a folder beside this one, a program in tools/, and an entry here.
#include "pipeline/registry/registry.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "pipeline/registry/scene_spec.h"
#include "pipeline/registry/sound_spec.h"
#include "pipeline/registry/text_spec.h"
#include "pipeline/registry/texture_spec.h"

namespace kiln::pipeline {

namespace {

ConverterSpec map_spec() {
    return {.name = "map",
            .summary = "Converts Tiled's maps",
            .extensions = {"tmx"},
            .modules = {"kiln-oiio.so"},
            .finds_sources = true};
}

ConverterSpec terrain_spec() {
    return {.name = "terrain",
            .summary = "Makes terrains from heightmaps or seeds",
            .extensions = {"terrain"},
            .modules = {"kiln-oiio.so"}};
}

ConverterSpec table_spec() {
    return {.name = "table",
            .summary = "Checks designers' tables, and packs them as arrays of structs",
            .extensions = {"xlsx", "xlsm", "xml", "csv", "tsv", "xls", "xlsb", "ods", "numbers"},
            .folder = "tables/"};
}

}  // namespace

Converters registered_converters() {
    static const std::array kConverters{text_spec(),    texture_spec(), scene_spec(), map_spec(),
                                        terrain_spec(), table_spec(),   sound_spec()};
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
