#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the advice for an image that is a sprite where a texture is needed.
void texture_link(LinkRules& rules);

}  // namespace kiln::pipeline
