#pragma once

#include <string_view>

#include "formats/workbook/workbook.h"

namespace kiln::formats {

struct CsvDialect {
    char separator = ',';

    /// Whether a space follows each separator, as in a file that was typed by hand.
    bool is_spaced = false;
};

/// RFC 4180, with any separator. A quote within a field that does not start with one is text.
/// `text` has LF for a line's end. Throws `FormatError` with the line.
Worksheet read_csv(std::string_view text, CsvDialect dialect);

}  // namespace kiln::formats
