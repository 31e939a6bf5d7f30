#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Converts one of Tiled's maps, and refers to the textures that it uses.
void convert_map(Conversion& conversion);

}  // namespace kiln::pipeline
