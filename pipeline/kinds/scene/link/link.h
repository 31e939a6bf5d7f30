#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the reader of the clips and textures that a packed scene uses.
void scene_link(LinkRules& rules);

}  // namespace kiln::pipeline
