#pragma once

#include <string>
#include <vector>

#include "formats/workbook/workbook.h"
#include "formats/xlsx/package.h"

namespace kiln::formats {

/// What the cells of all worksheets refer to by index.
struct SharedParts {
    std::vector<std::string> strings;
    std::vector<CellType> number_types;  ///< By style.

    /// Many cells can repeat one long string, so their total has a limit of its own.
    std::size_t text_size = 0;
};

void read_cells(Package& package, const std::string& part, SharedParts& shared, Worksheet& sheet);

/// Throws `FormatError` unless the text is a whole number.
std::uint32_t parse_index(std::string_view text);

}  // namespace kiln::formats
