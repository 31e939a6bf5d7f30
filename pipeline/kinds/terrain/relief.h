// The shape of the ground: for each point, 0 for the lowest height that it can have, and 1 for the
// highest.
#pragma once

#include "formats/image/image.h"
#include "pipeline/job/conversion.h"
#include "pipeline/kinds/terrain/terrain_file.h"

namespace kiln::pipeline {

using Relief = formats::BasicImage<float>;

/// The memory that making a terrain takes.
inline constexpr std::uint64_t kBytesPerPoint = 10;

/// Generates the ground from the seed.
Relief generate_relief(const TerrainTable& ground, Conversion& conversion);

/// Reads the ground from a heightmap. Throws `FormatError`, with the line that names the file.
Relief read_heightmap(std::string path, int line, Conversion& conversion);

}  // namespace kiln::pipeline
