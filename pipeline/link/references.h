#pragma once

#include <vector>

#include "pipeline/link/languages.h"
#include "pipeline/link/members.h"

namespace kiln::pipeline {

/// Reports what is referred to and missing, also in a language. The items must be sorted.
std::vector<Diagnostic> check_references(const LinkSet& set, const LinkedLanguages& languages,
                                         Members& members);

}  // namespace kiln::pipeline
