#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

void convert_map(Conversion& conversion);

}  // namespace kiln::pipeline
