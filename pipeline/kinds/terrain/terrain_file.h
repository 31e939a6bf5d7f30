// A .terrain file is TOML. docs/levels.md explains its keys.
#pragma once

#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/settings/options.h"
#include "pipeline/settings/setting_spec.h"

namespace kiln::pipeline {

/// One of its tables, checked and with its defaults.
struct TerrainTable : Options {
    int line = 0;

    float amount(std::string_view key) const { return static_cast<float>(real(key)); }
};

struct TerrainFile {
    TerrainTable ground;
    int heightmap_line = 0;
    std::vector<TerrainTable> scatters;
    std::vector<TerrainTable> clearings;

    /// If there is any, the rest is of no use.
    std::vector<Diagnostic> faults;
};

TerrainFile read_terrain_file(std::string_view text);

}  // namespace kiln::pipeline
