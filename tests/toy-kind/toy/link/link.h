#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the check that the toys fit their box, and their weight for the header.
void toy_link(LinkRules& rules);

}  // namespace kiln::pipeline
