#pragma once

#include <string>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/terrain.h"

namespace kiln::pipeline {

struct ScatterData {
    std::string scene;
    std::vector<Placement> placements;
};

struct ClearingData {
    std::string name;
    Vec3 center;
    float radius = 0;
};

struct TerrainData {
    layout::TerrainHeader header;  ///< `terrain_entry` fills in its arrays.
    std::vector<std::uint16_t> heights;
    std::vector<ScatterData> scatters;
    std::vector<ClearingData> clearings;
};

/// Returns the pack entry of a terrain. It computes the height ranges that speed up ray casts, and
/// the error of each chunk's levels of detail.
formats::OwnedEntry terrain_entry(std::string name, const TerrainData& terrain);

}  // namespace kiln::pipeline
