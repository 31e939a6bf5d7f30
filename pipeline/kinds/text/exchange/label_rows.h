// One label's rows in an export.
#pragma once

#include <vector>

#include "pipeline/kinds/text/exchange/export_rows.h"
#include "pipeline/kinds/text/exchange/offered_forms.h"

namespace kiln::pipeline {

/// Returns a row for each form that the string needs, may need or has already. `match` is the
/// translation that it reuses, or null. The rows lack their limits and problems.
std::vector<ExportRow> make_label_rows(const CheckedString& string, const LanguageState& state,
                                       const TagRules& tags, const FormOffers& offers,
                                       const ExactMatch* match);

/// Appends the rows of a label that the source no longer has, if they hold a translator's work.
void add_retired_rows(RowSpan rows, std::vector<ExportRow>& retired);

}  // namespace kiln::pipeline
