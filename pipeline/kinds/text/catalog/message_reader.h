// From one label's rows in one language to its checked forms.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "pipeline/kinds/text/grammar/form_check.h"

namespace kiln::pipeline {

/// Returns what a label's translations may use and must show. `rows` are the label's in the source
/// language.
Signature read_signature(RowSpan rows, bool is_name, const Grammar& grammar, const TagRules& rules);

/// Returns the styles that any translation may use: the declared ones, or without `[tags]` those
/// that some source text has.
StringTags find_free_styles(const LanguageRows& source, const TagRules& rules);

/// A translation may choose by one of the game's values that the source only shows. This returns
/// the signature for such rows, or nothing if the source's serves them.
std::optional<Signature> widen_signature(const Signature& signature, RowSpan rows,
                                         const TagRules& rules);

struct ReadForms : FormFindings {
    /// Sorted. Empty if no row has a text.
    std::vector<TextForm> forms;

    /// False if a row has a fault, even one that was reported when its file was read.
    bool usable = true;
};

enum class Origin { kSource, kTranslation };

/// Reads and checks one label's rows in one language.
ReadForms read_forms(RowSpan rows, Origin origin, const FormContext& context,
                     const NameGenders& name_genders);

/// Returns the text that a form of a label translates: the source's of that form, or else its last.
std::string_view source_text_of(std::string_view form, RowSpan source_rows);

/// Returns whether the row's Source cell is none of the texts that the label has today.
bool has_old_source(const Row& row, RowSpan source_rows);

/// Returns whether the row has an old source, or its Status says that it is stale.
bool is_stale(const Row& row, RowSpan source_rows);

}  // namespace kiln::pipeline
