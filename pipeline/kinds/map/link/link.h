#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the reader of the textures that a packed map uses.
void map_link(LinkRules& rules);

}  // namespace kiln::pipeline
