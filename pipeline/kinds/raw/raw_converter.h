#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Packs a source as it is, or what its rule's command makes of it.
void convert_raw(Conversion& conversion);

}  // namespace kiln::pipeline
