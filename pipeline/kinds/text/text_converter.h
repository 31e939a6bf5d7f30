#pragma once

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/text/sheets/language_rows.h"

namespace kiln::pipeline {

/// Converting a workbook gives its rows by language, and asks for a step for each of those
/// languages. That step combines the rows of the language and of its fallbacks into a table.
void convert_text(Conversion& conversion);

/// Returns the error for a project in which no workbook holds the source language.
Diagnostic source_missing(const Chain& chain);

}  // namespace kiln::pipeline
