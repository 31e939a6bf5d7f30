#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the advice for an image that is a sprite where a texture is needed, the reader of a packed
/// sprite's textures, and the check that an expansion leaves the game's atlases alone.
void texture_link(LinkRules& rules);

}  // namespace kiln::pipeline
