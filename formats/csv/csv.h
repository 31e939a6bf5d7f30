#pragma once

#include <string_view>

#include "formats/workbook/workbook.h"

namespace kiln::formats {

/// RFC 4180, with any separator. A quote within a field that does not start with one is text.
/// `text` has LF for a line's end. Throws `FormatError` with the line.
Worksheet read_csv(std::string_view text, char separator);

}  // namespace kiln::formats
