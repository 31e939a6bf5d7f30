#pragma once

#include <string>

#include "formats/workbook/hand_out.h"

namespace kiln::formats {

/// Writes an .xlsx whose cells are all formatted as text. The sheets are protected, without a
/// password, and can be filtered. libxlsxwriter writes only to a path. Throws `FormatError` for
/// what a spreadsheet cannot hold, and `std::runtime_error` for a fault of the disk.
void write_xlsx(const HandOut& sheets, const std::string& path);

}  // namespace kiln::formats
