#pragma once

#include "pipeline/preview/preview.h"

namespace kiln::pipeline {

/// Returns what makes the cards of the report's gallery of textures.
Previewer texture_preview();

}  // namespace kiln::pipeline
