#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-map runs.
const Converter& map_program();

}  // namespace kiln::pipeline
