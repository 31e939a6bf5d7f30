// Which translation an untranslated string can take from a string with the same source text.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/catalog.h"
#include "pipeline/kinds/text/evidence/string_tally.h"

namespace kiln::pipeline {

/// Another label's translation, which passes the checks of tags and forms as this string's too.
struct ExactMatch {
    /// The rows that suit the string. They keep their own label, and point into the chain.
    std::vector<Row> rows;

    /// What the rows are read with, if they bring plural rules of their own.
    std::shared_ptr<const Grammar> own_grammar;

    /// The faults that it has under its own label. It is not reused if the project takes one of
    /// them for an error.
    std::set<Code> faults;

    /// Whether its label is gone, and this string takes its place, with all of its rows.
    bool is_rename = false;
};

/// By the index of a string in its catalog.
using ExactMatches = std::map<std::size_t, ExactMatch>;

/// Returns a text that is the same for two labels whose source forms and texts are the same.
std::string source_key_of(const CheckedString& string);

/// Returns whether any of a label's rows has a text other than its gender, even an unusable one.
bool has_translation(RowSpan rows);

/// Finds an exact match for each untranslated string that has one. A retired label comes first, and
/// is renamed once. A stale translation is never reused, and a row that someone has emptied gets
/// none. The result does not depend on the project's severities.
ExactMatches find_exact_matches(const Chain& chain, const Catalog& catalog, const TagRules& tags,
                                std::span<const StringState> states);

}  // namespace kiln::pipeline
