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

struct PluralRules {
    std::vector<layout::PluralRange> ranges;

    /// All that the language has, even one that only fractions reach.
    std::set<Plural> categories{Plural::kOther};
};

/// Returns CLDR's rules for whole numbers, in the form that `kiln::plural_of` runs.
PluralRules compile_plural_rules(const std::string& language);

/// Returns numbers from `least` to `most`, the smallest in magnitude first. If the range has
/// several numbers of some plural category, in any language, then so has the sample.
std::vector<std::int64_t> sample_numbers(std::int64_t least, std::int64_t most);

}  // namespace kiln::pipeline
