#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/kinds/text/sheets/row_store.h"
#include "pipeline/kinds/text/tags/tag_rules.h"

namespace kiln::pipeline {

/// Returns a language with its fallbacks, each merged from its files, and pointing into the store.
/// Only the first language's faults are reported, since each of the others has its own turn.
Chain read_chain(const RowStore& store, const std::string& language, const TagRules& tags,
                 const Options& options, std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
