#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/workbook/workbook.h"
#include "kiln/bytes.h"

namespace kiln::pipeline {

/// Tells a row of headings by its fields. Texts are full of commas and semicolons, so only that row
/// can tell what separates the fields of a CSV file.
using AreHeadings = bool (*)(std::span<const std::string> fields);

/// Reads the cells of an .xlsx, an Excel 2003 XML file, or a CSV or TSV file, which gives one
/// worksheet without a name. Returns nothing for a PO file, or a .txt without a row of headings.
/// Throws `FormatError`, which for another kind of spreadsheet says what to save it as.
std::optional<formats::Workbook> read_workbook(std::string_view path, Bytes file,
                                               AreHeadings are_headings);

/// Returns a text file as UTF-8, with LF at the end of each line. Throws `FormatError`.
std::string read_lines_of_text(Bytes file);

}  // namespace kiln::pipeline
