#include "formats/workbook/workbook.h"

#include <algorithm>

#include "formats/bytes/lines.h"

namespace kiln::formats {

void Worksheet::add(Cell cell) {
    if (!cell.text.empty()) {
        normalize_line_ends(cell.text);
        cells.push_back(std::move(cell));
    }
}

std::span<const Cell> take_row(std::span<const Cell>& cells) {
    std::size_t size = 1;
    while (size < cells.size() && cells[size].place.row == cells[0].place.row) {
        ++size;
    }
    const std::span<const Cell> row = cells.first(size);
    cells = cells.subspan(size);
    return row;
}

std::string cell_name(CellPlace place) {
    std::string name;
    for (std::uint32_t column = place.column; column > 0; column = (column - 1) / 26) {
        name.insert(name.begin(), static_cast<char>('A' + (column - 1) % 26));
    }
    return name + std::to_string(place.row);
}

std::optional<std::uint32_t> parse_column(std::string_view letters) {
    std::uint32_t column = 0;
    for (const char letter : letters) {
        const int lower = letter | 0x20;
        column = column * 26 + (lower - 'a' + 1);
        if (lower < 'a' || lower > 'z' || column > kLastCell.column) {
            return std::nullopt;
        }
    }
    return column > 0 ? std::optional(column) : std::nullopt;
}

}  // namespace kiln::formats
