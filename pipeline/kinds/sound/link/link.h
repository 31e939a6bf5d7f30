#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the check of the voice lines.
void sound_link(LinkRules& rules);

}  // namespace kiln::pipeline
