#pragma once

#include <vector>

#include "pipeline/kinds/text/catalog/reuse.h"

namespace kiln::pipeline {

/// Returns the rows that a string goes out with once it has taken an exact match's texts, marked
/// for review. `own_rows` are those that it has, which hold no text. The result points into them,
/// into the match's chain and into `kept`.
///
/// A text from a live label has no history, so any edit replaces it without a conflict. A renamed
/// row keeps its history and its notes, and remembers its old label.
std::vector<Row> make_reused_rows(const CheckedString& string, const ExactMatch& match,
                                  RowSpan own_rows, KeptTexts& kept);

}  // namespace kiln::pipeline
