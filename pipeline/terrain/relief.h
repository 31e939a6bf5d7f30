// The shape of the ground: for each point, 0 for the lowest height that it can have, and 1 for the
// highest.
#pragma once

#include "formats/image/image.h"
#include "pipeline/job/conversion.h"
#include "pipeline/terrain/terrain_file.h"

namespace kiln::pipeline {

using Relief = formats::Picture<float>;

Relief grow_relief(const TerrainTable& ground);

/// Throws `FormatError`.
Relief read_heightmap(const std::string& path, Conversion& conversion);

}  // namespace kiln::pipeline
