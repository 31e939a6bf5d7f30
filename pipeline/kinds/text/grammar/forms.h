#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/kinds/text/grammar/grammar.h"
#include "pipeline/kinds/text/tags/tag_check.h"

namespace kiln::pipeline {

using layout::Question;

/// One of the conditions under which a form is used.
struct Selector {
    Question question{};
    std::string tag;   ///< Empty for a case.
    std::string word;  ///< The plural category, the gender or the case.
    std::uint32_t endings = 0;

    friend auto operator<=>(const Selector&, const Selector&) = default;
};

/// Sorted.
using Selectors = std::vector<Selector>;

struct TextForm {
    const Row* row = nullptr;
    Selectors selectors;
    Markup markup;
};

/// What the words after a label's `#` are understood by.
struct FormContext {
    const Signature& signature;
    const Grammar& grammar;
    const TagRules& rules;
};

/// Reads what follows a label's `#`. Throws `std::invalid_argument`, with the cause and the fix.
Selectors parse_form(std::string_view form, const FormContext& context);

/// Returns a form as a label has it: "#feminine#few". It names a tag only where two could choose.
std::string spell_form(const Selectors& selectors, const FormContext& context);

/// Returns a form's case, or an empty text if it has none.
std::string_view case_of(const Selectors& selectors);

/// Returns whether a form with the first selectors is used for the values that the second describe.
bool serves(const Selectors& form, const Selectors& values);

/// Puts forms in the order in which the loader tries them: the most particular first.
void sort_forms(std::vector<TextForm>& forms);

}  // namespace kiln::pipeline
