// Small source files, made in memory.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "formats/image/image.h"

namespace kiln::testing {

using SheetRow = std::vector<std::string>;
using SheetRows = std::vector<SheetRow>;

/// An Excel 2003 XML workbook around the given elements.
std::string workbook_xml(const std::string& content);
std::string worksheet_xml(const std::string& name, const std::string& rows_xml);

/// As in Excel, an empty cell is left out and the next one has an index.
std::string rows_xml(const SheetRows& rows);

/// A workbook of one worksheet, Sheet1, with just these rows.
std::string grid(const SheetRows& rows);

/// The same, under the headings Label and Text.
std::string sheet(SheetRows rows);

/// Opaque random pixels.
formats::Image noise(unsigned seed, std::uint32_t width = 8, std::uint32_t height = 8);
formats::Image filled(formats::Pixel pixel, std::uint32_t width = 8, std::uint32_t height = 8);

/// 32 bits a pixel, from the bottom up.
std::string tga(const formats::Image& image);
std::string png(const formats::Image& image);

std::string from_bytes(std::initializer_list<int> bytes);

}  // namespace kiln::testing
