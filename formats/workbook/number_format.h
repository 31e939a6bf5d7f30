#pragma once

#include <string>
#include <string_view>

#include "formats/workbook/workbook.h"

namespace kiln::formats {

/// Returns what a number in this format stands for. `format` is a format code, or a name such as
/// "Short Date".
CellType type_of_number_format(std::string_view format);

/// Returns what a number stands for in one of the formats that an .xlsx names by its id alone.
CellType type_of_built_in_format(int id);

/// Rounds a stored number to the 15 digits that a spreadsheet keeps: 1.1100000000000001 is "1.11".
std::string number_as_typed(std::string_view stored);

/// Returns the text of a cell, from what the file stores for a cell of this type.
std::string as_shown(CellType type, std::string stored);

}  // namespace kiln::formats
