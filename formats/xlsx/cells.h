#pragma once

#include <string>
#include <vector>

#include "formats/workbook/workbook.h"
#include "formats/xlsx/package.h"

namespace kiln::formats {

/// What the cells of all worksheets refer to by index.
struct SharedParts {
    std::vector<std::string> strings;
    std::vector<SharedFormat> formats;  ///< By style.

    /// The workbook asks to be calculated when it is opened, or was not calculated when saved.
    bool may_lack_results = false;

    /// Excel gives each cell its own style, so in its files a cell does not inherit its row's or
    /// column's.
    bool is_from_excel = false;

    /// Many cells can repeat one long string, so their total has a limit of its own.
    std::size_t text_size = 0;
};

/// Reads a worksheet's part into `sheet`. Throws `FormatError`.
void read_cells(Package& package, const std::string& part, SharedParts& shared, Worksheet& sheet);

/// Parses an integer of 0 or more, or throws `FormatError`.
std::uint32_t parse_index(std::string_view text);

/// Returns whether the element has the attribute, and it is true.
bool is_set(const XmlElement& element, std::string_view attribute);

}  // namespace kiln::formats
