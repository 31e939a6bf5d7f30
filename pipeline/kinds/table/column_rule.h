#pragma once

#include <limits>
#include <optional>

#include "pipeline/kinds/table/entry/table_entry.h"

namespace kiln::pipeline {

/// What a column's heading and the type below it say.
struct ColumnRule : TableColumn {
    std::string heading;
    double least = -std::numeric_limits<float>::max();
    double most = std::numeric_limits<float>::max();
    std::string table;  ///< The table whose rows it names, or empty for its own table.
    bool is_optional = false;
};

/// Returns whether a cell says that its column holds the rows' ids.
bool is_id_type(std::string_view type);

/// Reads a column's heading and type. Returns nothing for a column of notes. Throws
/// `std::invalid_argument`.
std::optional<ColumnRule> read_column_rule(std::string_view heading, std::string_view type);

}  // namespace kiln::pipeline
