#pragma once

#include <span>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"
#include "pipeline/kinds/text/quality/glossary.h"
#include "pipeline/kinds/text/quality/translated_text.h"
#include "pipeline/kinds/text/tags/tag_rules.h"

namespace kiln::pipeline {

/// Returns the translations that are their source text, although it has words to translate.
///
/// No list tells a name or a loanword, so the project does: a word is a name unless some source
/// text has it in lower case, and it stays if the language's other translations keep it too, or if
/// the glossary says so. A single word is never reported, and two with capitals only in a language
/// of another script.
std::vector<QualityWarning> find_copies(std::span<const TranslatedText> texts,
                                        const Catalog& catalog, const Glossary& glossary,
                                        const TagRules& rules);

}  // namespace kiln::pipeline
