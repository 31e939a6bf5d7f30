#pragma once

#include <string>
#include <vector>

#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// Reports what is referred to and missing, also in a language. The items must be sorted.
std::vector<Diagnostic> check_references(const LinkSet& set, const std::string& source_language);

}  // namespace kiln::pipeline
