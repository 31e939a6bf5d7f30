// Places for the faults that are in no row's label or text: a row that is missing, and a gender.
#pragma once

#include <string>

#include "pipeline/kinds/text/sheets/language_rows.h"

namespace kiln::pipeline {

/// Returns a `form-missing` fault of `label`, which has a form. It is at that row's empty cell, or
/// without such a row, at the first label among `rows`, beside which the row belongs.
Diagnostic at_missing_row(RowSpan rows, const std::string& label, const std::string& language,
                          std::string message);

/// Returns a fault of the gender that a row gives, in its Gender cell or as its text. Its label
/// ends in `#gender`.
Diagnostic at_gender(const Row& row, const std::string& language, Code code, std::string message);

/// Returns a `form-missing` fault of a name's gender. It is at the name's empty Gender cell or
/// gender row, or at its label if its file has neither.
Diagnostic at_missing_gender(RowSpan rows, const std::string& language, std::string message);

}  // namespace kiln::pipeline
