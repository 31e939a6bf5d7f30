#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Converts an effect, a piece of music or a voice line to PCM or Opus.
void convert_sound(Conversion& conversion);

}  // namespace kiln::pipeline
