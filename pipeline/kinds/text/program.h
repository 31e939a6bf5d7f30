#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-text runs.
const Converter& text_program();

}  // namespace kiln::pipeline
