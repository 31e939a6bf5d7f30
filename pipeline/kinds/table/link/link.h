#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the rows that other tables may refer to, and each table's struct for the header.
void table_link(LinkRules& rules);

}  // namespace kiln::pipeline
