#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-sound runs.
const Converter& sound_program();

}  // namespace kiln::pipeline
