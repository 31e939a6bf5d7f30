#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/message_reader.h"
#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/kinds/text/values/value_pattern.h"

namespace kiln::pipeline {

/// One label's text in one language, after fallback.
struct CheckedString {
    RowSpan source_rows;
    RowSpan rows;                 ///< The rows that the forms came from.
    std::size_t origin = 0;       ///< The index of their language in the chain.
    std::vector<TextForm> forms;  ///< At least one.
    std::string gender;
    bool is_name = false;

    /// The rule of each tag that the forms show or ask about.
    StringTags tags;

    /// What the forms were read with: the grammar of their language, or one with their own plurals.
    const Grammar* grammar = nullptr;

    LabelId id() const { return source_rows[0].id; }
    std::string_view label() const { return source_rows[0].base_label(); }
};

/// All of one language's strings. It points into the chain and the rules that it was read from, and
/// a copy points to the original's grammars.
struct Catalog {
    std::string language;
    std::vector<Grammar> grammars;       ///< One for each language of the chain.
    std::vector<CheckedString> strings;  ///< In the source's order.

    /// The grammars of the strings that bring plural rules, by their origin and those rules.
    std::map<std::pair<std::size_t, std::string_view>, Grammar> own_grammars;

    /// For each label tag, the indices of the strings that it inserts, and their genders.
    std::map<std::string, std::vector<std::size_t>, std::less<>> names;
    NameGenders name_genders;

    /// The styles that a translation may add to any string.
    StringTags styles;

    /// The patterns of its dates, times and lists. They are compiled only just before a table is
    /// packed.
    std::vector<ValuePattern> patterns;

    /// Returns whether a translation shows this string in the source language.
    bool fell_back(const CheckedString& string) const {
        return string.origin > 0 && string.origin + 1 == grammars.size();
    }
};

/// Gives each of the source's labels its text. A text with a fault falls back. Only the first
/// language's faults are reported, since each of the others has its own turn.
Catalog read_catalog(const Chain& chain, const TagRules& rules, const Options& options,
                     std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
