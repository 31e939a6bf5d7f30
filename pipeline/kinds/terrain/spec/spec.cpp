#include "pipeline/kinds/terrain/spec/spec.h"

#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {
namespace {

ConverterSpec make_spec() {
    ConverterSpec spec{.name = "terrain",
                       .summary = "Makes terrains from heightmaps or seeds",
                       .owners = "Designers",
                       .extensions = {"terrain"},
                       .modules = {"kiln-oiio.so"}};
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

const ConverterSpec& terrain_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
