#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

void convert_texture(Conversion& conversion);

}  // namespace kiln::pipeline
