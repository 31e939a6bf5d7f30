#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Makes a toy whose weight follows from its file's length.
void convert_toy(Conversion& conversion);

}  // namespace kiln::pipeline
