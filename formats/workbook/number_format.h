#pragma once

#include <string>
#include <string_view>

#include "formats/workbook/workbook.h"

namespace kiln::formats {

/// Removes one token from a format code that is not empty: something in quotes or brackets, a
/// character after a backslash, _ or *, or one byte.
std::string_view take_format_token(std::string_view& code);

/// Returns what a number in this format stands for. `format` is a format code, or a name such as
/// "Short Date".
CellType type_of_number_format(std::string_view format);

/// Returns the format of such a code or name.
SharedFormat make_number_format(std::string_view format);

/// Returns one of the formats that an .xlsx names by its id alone.
SharedFormat built_in_format(std::uint32_t id);

/// Returns the type of a cell that holds a number. `formula` is without its equals sign.
CellType type_of_number(const SharedFormat& format, std::optional<std::string_view> formula);

/// Returns the text of a cell, from what the file stores for a cell of this type.
std::string stored_as_text(CellType type, std::string stored);

}  // namespace kiln::formats
