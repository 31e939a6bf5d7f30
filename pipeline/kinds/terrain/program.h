#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-terrain runs.
const Converter& terrain_program();

}  // namespace kiln::pipeline
