#pragma once

#include "formats/workbook/workbook.h"
#include "pipeline/table/column_rule.h"

namespace kiln::pipeline {

/// What an empty cell of an optional column gives, and a faulty one under --keep-going.
formats::TableValue empty_value(const ColumnRule& rule);

/// Whether a number in a CSV file has a comma before its decimals, and cannot mean anything else.
bool has_decimal_comma(std::string_view text);

/// `decimal_mark` is for numbers that are stored as text. Throws `std::invalid_argument`.
formats::TableValue read_value(const formats::Cell& cell, const ColumnRule& rule,
                               char decimal_mark);

}  // namespace kiln::pipeline
