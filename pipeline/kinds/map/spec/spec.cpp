#include "pipeline/kinds/map/spec/spec.h"

#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

const ConverterSpec& map_spec() {
    static const ConverterSpec kSpec{.name = "map",
                                     .summary = "Converts Tiled's maps",
                                     .owners = "Designers",
                                     .extensions = {"tmx"},
                                     .modules = {"kiln-oiio.so"},
                                     .rule_settings = {project_settings::kCompress},
                                     .finds_sources = true};
    return kSpec;
}

}  // namespace kiln::pipeline
