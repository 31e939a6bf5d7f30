#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the readers of a packed table's rows and references, and each table's struct for the
/// header.
void table_link(LinkRules& rules);

}  // namespace kiln::pipeline
