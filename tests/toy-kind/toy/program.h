#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-toy runs.
const Converter& toy_program();

}  // namespace kiln::pipeline
