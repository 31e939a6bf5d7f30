#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

void convert_table(Conversion& conversion);

}  // namespace kiln::pipeline
