#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::formats {

/// What the spreadsheet took a cell for. Past `kNumber`, the value is not what was typed.
enum class CellType : std::uint8_t {
    kText,
    kNumber,
    kPercentage,
    kCurrency,
    kFraction,
    kDate,
    kBoolean,
    kError,
    kFormula,  ///< One that gives a number.
};

/// Counted from 1, as a spreadsheet shows them.
struct CellPlace {
    std::uint32_t row = 0;
    std::uint32_t column = 0;

    friend auto operator<=>(CellPlace, CellPlace) = default;
};

inline constexpr CellPlace kLastCell{1048576, 16384};

struct Cell {
    CellPlace place;
    CellType type = CellType::kText;
    std::string text;  ///< UTF-8, with LF for a line's end.
};

struct Worksheet {
    std::string name;
    std::vector<Cell> cells;  ///< Those that are not empty, row by row.

    /// Of a CSV file: how many fields each row has, empty ones too, and what parts them.
    std::vector<std::uint32_t> row_widths;
    char separator = 0;

    /// Adds a cell after the last, unless it is empty.
    void add(CellPlace place, std::string text, CellType type = CellType::kText);
};

struct Workbook {
    std::vector<Worksheet> sheets;
};

/// Removes the first row's cells from `cells`, which must not be empty, and returns them.
std::span<const Cell> take_row(std::span<const Cell>& cells);

/// Returns the name that a spreadsheet shows, such as "B7".
std::string cell_name(CellPlace place);

/// Returns a column's number, such as 2 for "B" or "b", or nothing if the letters name no column.
std::optional<std::uint32_t> parse_column(std::string_view letters);

/// Removes the first line and its LF from the text, and returns the line.
std::string_view take_line(std::string_view& text);

/// Turns CR LF and a lone CR into LF.
void normalize_line_ends(std::string& text);

}  // namespace kiln::formats
