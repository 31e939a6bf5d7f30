#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "pipeline/kinds/text/grammar/number_reach.h"
#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/kinds/text/tags/tag_rules.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

/// In a name's plural forms, this stands for whichever number counts the name.
inline const std::string kCounterTag = "#";

/// What the texts of one language can depend on.
struct Grammar {
    std::string language;
    bool right_to_left = false;
    PluralRules plurals;
    PluralRules ordinals;

    /// Whether `plurals` came with some strings, in place of the language's.
    bool has_own_plurals = false;

    /// The rule of `kCounterTag`, which covers every number that could count a name.
    TagRule counter;

    /// The words that count as genders in a label's form. Any other word there is a case.
    std::set<std::string, std::less<>> genders;

    /// Those under `[languages]`, if any.
    std::vector<std::string> declared_genders;
    std::vector<std::string> declared_cases;

    /// Only `reach` uses this. It goes by the parts of a rule that matter.
    mutable std::map<std::tuple<std::int64_t, std::int64_t, bool, NumberFormat>, PluralReach>
        reaches;

    /// Returns the rules that choose among a number tag's forms.
    const PluralRules& rules_for(const TagRule& tag) const {
        return tag.is_ordinal ? ordinals : plurals;
    }

    /// Returns what a number tag reaches. The result is worked out once, and lies in this object.
    const PluralReach& reach(const TagRule& tag) const;
};

/// Returns a language's grammar. `chain` holds the language, and then those that it falls back
/// to.
Grammar make_grammar(std::span<const LanguageRows> chain, const TagRules& tags,
                     const Options& options);

/// Returns the words that are genders in any project, and those that this one declares.
std::set<std::string> known_genders(const std::string& language, const TagRules& tags,
                                    const Options& options);

/// Returns a language's grammar with other plural rules, such as those of a gettext formula.
Grammar with_plurals(Grammar grammar, PluralRules plurals);

/// Returns the row that gives a label's gender, in its Gender cell or as `Label#gender`, or null.
const Row* find_gender_row(RowSpan rows);

/// Returns a row's gender in lower case, with "m", "f" and "n" spelled out. A null row gives an
/// empty text.
std::string gender_in(const Row* row);

/// Returns whether a row is `Label#gender`.
bool is_gender_row(const Row& row);

/// Returns the fix for a gender that looks like a typo, or nothing.
std::optional<std::string> fix_for_unknown_gender(const std::string& gender,
                                                  const Grammar& grammar);

}  // namespace kiln::pipeline
