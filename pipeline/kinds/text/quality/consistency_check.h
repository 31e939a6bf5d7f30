#pragma once

#include <functional>
#include <span>
#include <vector>

#include "pipeline/kinds/text/quality/translated_text.h"
#include "pipeline/kinds/text/tags/tag_rules.h"

namespace kiln::pipeline {

/// Returns the translations whose words differ from the usual translation of the same source text.
/// Those that are exempt are neither reported nor compared with. A source text of one or two words
/// often means several things, and is left alone.
std::vector<QualityWarning> find_inconsistencies(
    std::span<const TranslatedText> texts, const TagRules& rules,
    const std::function<bool(const TranslatedText&)>& is_exempt);

}  // namespace kiln::pipeline
