#pragma once

#include "kiln/terrain.h"
#include "pipeline/kinds/terrain/terrain_file.h"

namespace kiln::pipeline {

/// Throws `FormatError` if they could give too many things together.
void check_scatter_count(const std::vector<TerrainTable>& tables, const Terrain& terrain);

/// One try in each square of a grid, so that none are much nearer than its side. The places depend
/// on the seed and the table alone.
std::vector<Placement> scatter(const TerrainTable& table, std::uint64_t seed,
                               const Terrain& terrain);

}  // namespace kiln::pipeline
