#pragma once

#include <vector>

#include "formats/pack/strings_entry.h"
#include "pipeline/text/script.h"
#include "pipeline/text/tag_rules.h"

namespace kiln::pipeline {

/// Gives each of the source's labels its text in one language. `chain` holds that language, then
/// those that it falls back to, and last the source. A text with a fault falls back too. Only the
/// first language's faults are reported, since each of the others has a step of its own.
formats::PackedStrings compile_language(const std::vector<Script>& chain, const TagRules& rules,
                                        std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
