#pragma once

#include <string_view>

#include "formats/workbook/workbook.h"

namespace kiln::formats {

struct CsvDialect {
    char separator = ',';

    /// Whether a space follows each separator, as in a file that was typed by hand.
    bool is_spaced = false;
};

/// Reads CSV as RFC 4180 has it, with any separator. A quote is plain text within a field that does
/// not start with one. The lines of `text` must end with LF. Throws `FormatError` with the line.
Worksheet read_csv(std::string_view text, CsvDialect dialect);

}  // namespace kiln::formats
