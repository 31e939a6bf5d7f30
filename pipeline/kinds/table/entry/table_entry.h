#pragma once

#include <string>
#include <variant>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/table.h"

namespace kiln::pipeline {

struct TableColumn {
    std::string name;  ///< The name of its field in the struct.
    ColumnType type{};
    Kind asset{};
    std::vector<std::string> choices;
};

/// The value of a cell. Numbers, booleans and choices are a `double`, and all other types are a
/// text.
using TableValue = std::variant<double, std::string>;

struct TableData {
    std::vector<TableColumn> columns;
    std::vector<std::vector<TableValue>> rows;
};

/// Returns the pack entry of a table. Its bytes do not depend on the order of the columns.
formats::OwnedEntry table_entry(std::string name, const TableData& table);

}  // namespace kiln::pipeline
