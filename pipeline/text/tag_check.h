#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/core/diagnostic.h"
#include "pipeline/text/markup.h"
#include "pipeline/text/tag_rules.h"

namespace kiln::pipeline {

/// The tags of one source text, and so those that its translations must have.
using TagTypes = std::map<std::string, TagType, std::less<>>;

TagTypes tags_of(const Markup& source, const TagRules& rules);

/// Both give diagnostics with a code and a message only.
std::vector<Diagnostic> check_source_tags(const Markup& source, const TagTypes& tags,
                                          const TagRules& rules);
std::vector<Diagnostic> check_translated_tags(const Markup& translation, const TagTypes& tags);

}  // namespace kiln::pipeline
