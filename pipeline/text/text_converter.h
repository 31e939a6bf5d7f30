#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Converting a workbook gives its rows by language, and asks for a step for each of those
/// languages. That step combines the rows of the language and of its fallbacks into a table.
void convert_text(Conversion& conversion);

}  // namespace kiln::pipeline
