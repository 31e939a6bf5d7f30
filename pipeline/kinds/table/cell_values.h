#pragma once

#include "formats/workbook/workbook.h"
#include "pipeline/kinds/table/column_rule.h"

namespace kiln::pipeline {

/// Returns the value of an empty cell in an optional column, which a faulty cell also gets under
/// --keep-going.
TableValue empty_value(const ColumnRule& rule);

/// Returns whether a number in a CSV file has this mark before its decimals, and can mean nothing
/// else.
bool shows_decimal_mark(std::string_view text, char mark);

/// Reads a cell as its column's type. `decimal_mark` is for numbers that are stored as text. Throws
/// `std::invalid_argument`.
TableValue read_value(const formats::Cell& cell, const ColumnRule& rule, char decimal_mark);

}  // namespace kiln::pipeline
