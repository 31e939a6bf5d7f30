#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-scene runs.
const Converter& scene_program();

}  // namespace kiln::pipeline
