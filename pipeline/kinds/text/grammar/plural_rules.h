#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kiln/grammar.h"

namespace kiln::pipeline {

/// Returns the category that CLDR calls by this name, if there is one.
std::optional<Plural> plural_named(std::string_view name);

/// Returns whether a word of a label's form is a plural category, as "few" and "count=few" are.
bool is_plural_word(std::string_view word);

struct PluralRules {
    /// The rules in the form that `kiln::plural_of` runs: for whole numbers, and for any number.
    std::vector<layout::PluralRange> ranges;
    std::vector<layout::PluralRange> full_ranges;

    /// All that the language has, even one that only fractions reach.
    std::set<Plural> categories{Plural::kOther};
};

/// These return CLDR's rules for counting, and for ordinals.
PluralRules compile_plural_rules(const std::string& language);
PluralRules compile_ordinal_rules(const std::string& language);

/// Reads rules in CLDR's syntax, such as "one: n = 1; few: n % 10 = 2..4 and n % 100 != 12..14".
/// The first that holds decides, and `other` is implied. A category without a condition exists, but
/// no number takes it. Throws `std::invalid_argument`.
PluralRules parse_plural_rules(std::string_view text);

/// Returns numbers from `least` to `most`, the smallest in magnitude first. If the range has
/// several numbers of some plural category, in any language, then so has the sample.
std::vector<std::int64_t> sample_numbers(std::int64_t least, std::int64_t most);

}  // namespace kiln::pipeline
