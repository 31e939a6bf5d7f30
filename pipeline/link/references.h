#pragma once

#include <vector>

#include "pipeline/link/link_view.h"

namespace kiln::pipeline {

/// Reports each asset or member that is referred to and missing, also in one language. It reads
/// members.
std::vector<Diagnostic> check_references(const LinkView& view);

}  // namespace kiln::pipeline
