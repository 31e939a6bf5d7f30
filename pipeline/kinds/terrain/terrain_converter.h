#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Converts a .terrain file, and refers to the scenes that it scatters.
void convert_terrain(Conversion& conversion);

}  // namespace kiln::pipeline
