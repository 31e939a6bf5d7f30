#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

void convert_raw(Conversion& conversion);

}  // namespace kiln::pipeline
