#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

void convert_terrain(Conversion& conversion);

}  // namespace kiln::pipeline
