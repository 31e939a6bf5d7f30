#include "pipeline/kinds/map/spec/spec.h"

#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {
namespace {

ConverterSpec make_spec() {
    ConverterSpec spec{.name = "map",
                       .summary = "Converts Tiled's maps",
                       .owners = "Designers",
                       .extensions = {"tmx"},
                       .modules = {"kiln-oiio.so"},
                       .finds_sources = true};
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

const ConverterSpec& map_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
