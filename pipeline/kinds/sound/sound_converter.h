#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

void convert_sound(Conversion& conversion);

}  // namespace kiln::pipeline
