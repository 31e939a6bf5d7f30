#pragma once

#include <string_view>

#include "formats/workbook/workbook.h"
#include "kiln/bytes.h"

namespace kiln::pipeline {

/// Throws `FormatError`, which for another kind of spreadsheet says what to save it as.
formats::Workbook read_workbook(std::string_view path, Bytes file);

}  // namespace kiln::pipeline
