#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/kinds/text/grammar/grammar.h"
#include "pipeline/kinds/text/tags/tag_check.h"

namespace kiln::pipeline {

using layout::Question;

/// One of the conditions under which a form is used. An ordinal's category is a `kPlural` too,
/// since its tag's rule tells them apart.
struct Selector {
    Question question{};
    std::string tag;  ///< Empty for a case.
    std::string
        word;  ///< The plural category, the exact number, the gender, the choice or the case.
    std::uint32_t bits = 0;  ///< The value of a condition on an ending, a shape or upper case.

    friend auto operator<=>(const Selector&, const Selector&) = default;
};

/// Sorted.
using Selectors = std::vector<Selector>;

struct TextForm {
    const Row* row = nullptr;
    Selectors selectors;
    Markup markup;
};

/// What it takes to read the words after a label's `#`.
struct FormContext {
    const Signature& signature;
    const Grammar& grammar;
    const TagRules& rules;

    /// Returns the rule that a tag has in this string. `kCounterTag` has one too.
    const TagRule& rule_of(std::string_view tag) const;
};

/// Reads what follows a label's `#`. Throws `std::invalid_argument`, with the cause and the fix.
Selectors parse_form(std::string_view form, const FormContext& context);

/// Returns a form as a label has it: "#feminine#few". It names a tag only where two could choose.
std::string spell_form(const Selectors& selectors, const FormContext& context);

/// Returns a form's case, or an empty text if it has none.
std::string_view case_of(const Selectors& selectors);

/// Returns whether a form with the first selectors is used for the values that the second describe.
bool serves(const Selectors& form, const Selectors& values);

/// Returns the number of a `kExact` selector.
std::int32_t exact_number(const Selector& selector);

/// Returns the numbers of a tag that have forms of their own, among the forms of one case.
ExactNumbers exact_numbers(const std::vector<TextForm>& forms, std::string_view tag,
                           std::string_view case_name = "");

/// Returns the selector that asks a question of a tag, or null.
const Selector* find_selector(const Selectors& selectors, Question question, std::string_view tag);

/// Returns the selectors without each plural whose tag has an exact number among them.
Selectors without_beaten_plurals(Selectors selectors);

/// Puts forms in the order in which the loader tries them: the most particular first.
void sort_forms(std::vector<TextForm>& forms);

}  // namespace kiln::pipeline
