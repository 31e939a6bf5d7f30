#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-raw runs.
const Converter& raw_program();

}  // namespace kiln::pipeline
