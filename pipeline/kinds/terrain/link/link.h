#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the reader of the scenes that a packed terrain scatters.
void terrain_link(LinkRules& rules);

}  // namespace kiln::pipeline
