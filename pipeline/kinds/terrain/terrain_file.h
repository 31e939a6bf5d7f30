// A .terrain file is TOML, with the keys of terrain_keys.h.
#pragma once

#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/kinds/terrain/terrain_keys.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// One of the file's tables, checked and with its defaults.
struct TerrainTable : Options {
    int line = 0;

    /// Returns a number as the float that the terrain stores.
    template <class Type>
    float amount(const Setting<Type>& key) const {
        return static_cast<float>(get(key));
    }
};

struct TerrainFile {
    TerrainTable ground;
    int heightmap_line = 0;
    std::vector<TerrainTable> scatters;
    std::vector<TerrainTable> clearings;

    /// If there are any faults, the other fields must not be used.
    std::vector<Diagnostic> faults;
};

/// Reads and checks the text of a .terrain file.
TerrainFile read_terrain_file(std::string_view text);

}  // namespace kiln::pipeline
