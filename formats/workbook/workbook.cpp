#include "formats/workbook/workbook.h"

namespace kiln::formats {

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

void normalize_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) {
        return;
    }
    std::string normal;
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            normal += letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    text = std::move(normal);
}

}  // namespace kiln::formats
