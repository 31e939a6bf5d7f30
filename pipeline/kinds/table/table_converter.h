#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Checks the tables of a workbook, and packs each as an array of structs.
void convert_table(Conversion& conversion);

}  // namespace kiln::pipeline
