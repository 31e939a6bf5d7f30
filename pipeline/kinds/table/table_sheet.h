#pragma once

#include "formats/workbook/workbook.h"
#include "pipeline/job/conversion.h"
#include "pipeline/kinds/table/entry/table_entry.h"

namespace kiln::pipeline {

/// A worksheet that has a row of headings, and under that a row of types of which one is "id".
struct TableSheet {
    const formats::Worksheet* sheet = nullptr;
    std::span<const formats::Cell> headings;
    std::span<const formats::Cell> types;
    std::span<const formats::Cell> body;
};

/// Returns the parts of a worksheet's table, or nothing if it holds none.
std::optional<TableSheet> find_table(const formats::Worksheet& sheet);

/// Reads a table's rows, reports its faults, and refers to what its cells name.
TableData read_table(const TableSheet& sheet, const std::string& name, Conversion& conversion);

}  // namespace kiln::pipeline
