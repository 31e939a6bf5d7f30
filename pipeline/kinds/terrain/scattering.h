#pragma once

#include "kiln/terrain.h"
#include "pipeline/kinds/terrain/terrain_file.h"

namespace kiln::pipeline {

/// Throws `FormatError` if the scatters together could place too many things.
void check_scatter_count(const std::vector<TerrainTable>& tables, const Terrain& terrain);

/// Places things by trying once in each square of a grid, so that no two are much nearer than a
/// square's side. The places depend on the seed and the table alone.
std::vector<Placement> scatter(const TerrainTable& table, std::uint64_t seed,
                               const Terrain& terrain);

}  // namespace kiln::pipeline
