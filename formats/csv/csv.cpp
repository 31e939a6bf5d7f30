#include "formats/csv/csv.h"

#include <algorithm>
#include <array>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

/// A spreadsheet saves a formula that fails as the name of its error.
constexpr std::array<std::string_view, 9> kErrors{"#NAME?", "#VALUE!", "#REF!",   "#DIV/0!", "#N/A",
                                                  "#NUM!",  "#NULL!",  "#ERROR!", "#SPILL!"};

class CsvReader {
public:
    CsvReader(std::string_view text, CsvDialect dialect)
        : text_(text), rest_(text), separator_(dialect.separator), is_spaced_(dialect.is_spaced) {}

    Worksheet read() {
        while (!rest_.empty()) {
            read_row();
        }
        sheet_.separator = separator_;
        return std::move(sheet_);
    }

private:
    void read_row() {
        CellPlace place{static_cast<std::uint32_t>(sheet_.row_widths.size() + 1), 0};
        for (bool more = true; more;) {
            ++place.column;
            if (place.row > kLastCell.row || place.column > kLastCell.column) {
                fail(rest_, "the file has more rows or columns than a spreadsheet holds; split it");
            }
            std::string field = rest_.starts_with('"') ? take_quoted() : take_plain();
            const bool is_error = std::ranges::find(kErrors, field) != kErrors.end();
            sheet_.add(place, std::move(field), is_error ? CellType::kError : CellType::kText);
            more = rest_.starts_with(separator_);
            rest_.remove_prefix(rest_.empty() ? 0 : 1);
            rest_.remove_prefix(more && is_spaced_ && rest_.starts_with(' ') ? 1 : 0);
        }
        sheet_.row_widths.push_back(place.column);
    }

    std::string take_plain() {
        const auto is_end = [&](char it) { return it == separator_ || it == '\n'; };
        std::string field(rest_.begin(), std::ranges::find_if(rest_, is_end));
        rest_.remove_prefix(field.size());
        return field;
    }

    std::string take_quoted() {
        const std::string_view start = rest_;
        std::string field;
        for (bool doubled = true; doubled;) {
            const std::size_t quote = rest_.find('"', 1);
            if (quote == std::string_view::npos) {
                fail(start,
                     "a quote opens a cell here and is never closed; save it from a spreadsheet");
            }
            field += rest_.substr(1, quote - 1);
            rest_.remove_prefix(quote + 1);
            doubled = rest_.starts_with('"');
            field += doubled ? "\"" : "";
        }
        if (take_plain().find_first_not_of(' ') != std::string::npos) {
            fail(start,
                 "a cell goes on after its closing quote; put the whole cell in quotes, and "
                 "double each quote within it");
        }
        return field;
    }

    [[noreturn]] void fail(std::string_view at, const std::string& message) const {
        throw FormatError(message, 1 + static_cast<int>(std::count(text_.data(), at.data(), '\n')));
    }

    std::string_view text_;
    std::string_view rest_;
    char separator_;
    bool is_spaced_;
    Worksheet sheet_;
};

}  // namespace

Worksheet read_csv(std::string_view text, CsvDialect dialect) {
    return CsvReader(text, dialect).read();
}

}  // namespace kiln::formats
