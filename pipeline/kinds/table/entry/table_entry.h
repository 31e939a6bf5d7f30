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

/// A number for a number, a truth value or a choice, and a text for all else.
using TableValue = std::variant<double, std::string>;

struct TableData {
    std::vector<TableColumn> columns;
    std::vector<std::vector<TableValue>> rows;
};

/// The bytes do not depend on the order of the columns.
formats::OwnedEntry table_entry(std::string name, const TableData& table);

}  // namespace kiln::pipeline
