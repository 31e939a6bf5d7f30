#include "formats/workbook/hand_out.h"

#include <algorithm>
#include <cmath>

#include "formats/bytes/lines.h"

namespace kiln::formats {

bool is_open_below(const HandOutSheet& sheet, std::size_t column) {
    return column == 0 ? std::ranges::any_of(sheet.columns, &HandOutColumn::editable)
                       : sheet.columns[column].editable;
}

double row_height(const HandOutRow& row, const std::vector<HandOutColumn>& columns) {
    constexpr double kLineHeight = 15;
    constexpr double kHighestRow = 409;
    // Words wrap early, and a translation is often longer than the text beside it.
    constexpr double kSlack = 1.3;
    double most = 1;
    for (std::size_t index = 0; index < row.size(); ++index) {
        double lines = 0;
        for (std::string_view rest = row[index]; !rest.empty();) {
            double width = 0;
            for (const unsigned char byte : take_line(rest)) {
                width += byte < 0x80 ? 1 : 0.55;  // Two bytes are one letter, and three a wide one.
            }
            const double spread = width / columns[index].width;
            lines += spread <= 1 ? 1 : std::ceil(spread * kSlack);
        }
        most = columns[index].hidden ? most : std::max(most, lines);
    }
    return most > 1 ? std::min(most * kLineHeight, kHighestRow) : 0;
}

}  // namespace kiln::formats
