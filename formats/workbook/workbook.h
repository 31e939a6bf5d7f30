#pragma once

#include <cstdint>
#include <memory>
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
    kFormula,       ///< One that gives a number.
    kArithmetic,    ///< A formula of a sign and numbers alone, which was typed as "+1" or "-5-3".
    kScientific,    ///< A number with an exponent, which was typed as "1E5".
    kUncalculated,  ///< A formula whose result the file lacks.
};

/// How a spreadsheet shows a number.
struct NumberFormat {
    std::string code;                   ///< Such as "#,##0.00".
    CellType type = CellType::kNumber;  ///< What a number in this format stands for.
};

/// Many cells have one format. It is null for General.
using SharedFormat = std::shared_ptr<const NumberFormat>;

/// Counted from 1, as a spreadsheet shows them.
struct CellPlace {
    std::uint32_t row = 0;
    std::uint32_t column = 0;

    friend auto operator<=>(CellPlace, CellPlace) = default;
};

inline constexpr CellPlace kLastCell{1048576, 16384};

/// The most that a workbook may unpack to, and the most text that its cells may hold.
inline constexpr std::size_t kLargestWorkbook = std::size_t{1} << 30;

/// The text of a cell of the type `kUncalculated`.
inline constexpr std::string_view kNoResult = "#N/A";

struct Cell {
    CellPlace place;
    CellType type = CellType::kText;
    std::string text;  ///< UTF-8, with LF for a line's end. Of a number, its plain digits.
    SharedFormat format;
};

/// A rectangle of cells, by its top left and bottom right corners.
struct CellRange {
    CellPlace first;
    CellPlace last;
};

struct Worksheet {
    std::string name;
    std::vector<Cell> cells;  ///< Those that are not empty, row by row.

    /// Only a CSV file has these: how many fields each row has, empty ones too, and what separates
    /// them.
    std::vector<std::uint32_t> row_widths;
    char separator = 0;

    /// The ranges that are merged into one cell. See `MergedCells`.
    std::vector<CellRange> merges;

    /// Adds a cell after the last, unless it is empty.
    void add(Cell cell);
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

}  // namespace kiln::formats
