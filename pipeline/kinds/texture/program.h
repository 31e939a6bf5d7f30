#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-texture runs.
const Converter& texture_program();

}  // namespace kiln::pipeline
